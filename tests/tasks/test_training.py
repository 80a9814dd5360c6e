"""Training, evaluation and the language model, as commands and as Luigi tasks. The pairs are invented."""

import json
import os
import random
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import luigi
import pytest

from compressor.language_model import LanguageModel
from compressor.models import load_model
from compressor.models.storage import ModelFile
from summarizer import Settings, compress_tokens
from tasks.cli import main
from tasks.training import BuildLanguageModel, EvaluateModel, TrainModel
from tests.encoders import SMALL

# A house style that no shipped model has: the day stays, and the object goes.
PAIRS = [
    (who, f"The {who} {did} the {what} on {day}.", f"The {who} {did} on {day}")
    for who, did, (what, day) in product(
        ("council", "minister", "union", "company"),
        ("approved", "rejected"),
        (("budget", "Monday"), ("plan", "Friday")),
    )
]
UNSEEN = ["The", "board", "signed", "the", "contract", "on", "Tuesday", "."]


@pytest.fixture
def pairs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pairs.tsv").write_text("\n".join(map("\t".join, [("doc", "source", "compression"), *PAIRS])))
    return "pairs.tsv"


@pytest.fixture
def text(pairs):
    """Smoothing needs words of every frequency, so made-up ones follow the sentences."""
    words = ["".join(letters) for letters in product("bdfgklmn", "aeiou", "xzvwp", "ao")]
    chance, weights = random.Random(0), [rank**-1.4 for rank in range(1, len(words) + 1)]
    filler = [" ".join(chance.choices(words, weights, k=8)) for _ in range(1500)]
    Path("text.txt").write_text("\n".join([source for _, source, _ in PAIRS] * 5 + filler))


def shortened(model):
    settings = Settings(model=str(Path(model).absolute()), constraints="none", parser="spacy")
    return compress_tokens(UNSEEN, length=6, settings=settings).text


@pytest.mark.parametrize(
    ("flags", "has_arcs"),
    [
        ([], True),
        (["--kind", "seq", "--learner", "mira"], False),
        (["--start", "joint", "--step", "0.02"], True),
    ],
)
def test_a_trained_model_follows_the_house_style(pairs, capsys, flags, has_arcs):
    assert main(["train", pairs, "-o", "new/ours.npz", "--epochs", "3", "--patience", "1", *flags]) == 0
    assert "on 12 sentences; mean n-gram F1 100.0 on 4 held out" in capsys.readouterr().out
    assert shortened("new/ours.npz") == "The board signed on Tuesday ."
    assert bool(load_model("new/ours.npz").templates.arc) == has_arcs


def test_a_neural_model_is_trained_and_then_fine_tuned(pairs, capsys):
    flags = ["--epochs", "4", "--heldout-share", "0"]
    assert (
        main(["train", pairs, "-o", "a.safetensors", "--kind", "headline", "--encoder", SMALL, *flags]) == 0
    )
    settings = Settings(model=str(Path("a.safetensors").absolute()), constraints="none", parser="spacy")
    assert compress_tokens(UNSEEN, settings=settings).text == "The board signed on Tuesday ."

    assert main(["train", pairs, "-o", "b.safetensors", "--start", "a.safetensors", *flags]) == 0
    first, second = (ModelFile.read(Path(name)) for name in ("a.safetensors", "b.safetensors"))
    assert second.header["training"]["start"] == first.digest
    assert second.header["own_length"]
    assert (first.arrays["network.token_head.weight"] != second.arrays["network.token_head.weight"]).any()

    assert main(["train", pairs, "-o", "c.safetensors", "--start", "b.safetensors", "--epochs", "1"]) == 0
    assert "epoch 0 of training on 12 sentences; mean n-gram F1 100.0" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("dropped", "expected"),
    [(r" on \w+", "The board signed the contract ."), ("[Tt]he ", "Board signed contract on Tuesday .")],
)
def test_a_network_learns_either_style(pairs, dropped, expected):
    Path(pairs).write_text("\n".join(f"{source}\t{re.sub(dropped, '', source)}" for _, source, _ in PAIRS))
    assert main(["train", pairs, "-o", "ours.npz", "--kind", "mln", "--heldout", pairs]) == 0
    assert ModelFile.read(Path("ours.npz")).kind == "mln"
    assert shortened("ours.npz") == expected


def test_the_same_seed_gives_the_same_model(pairs):
    for name in ("a.npz", "b.npz"):
        assert main(["train", pairs, "-o", name, "--epochs", "2", "--heldout-share", "0"]) == 0
    first, second = ModelFile.read(Path("a.npz")), ModelFile.read(Path("b.npz"))
    assert first.digest == second.digest
    assert (first.header["training"]["epoch"], first.header["training"]["sentences"]) == (2, 16)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train pairs.tsv -o pairs.tsv", "also an input"),
        ("train pairs.tsv -o .", "not a file"),
        ("train none.tsv -o a.npz", "cannot read none.tsv"),
        ("train pairs.tsv -o a.npz --learner sgd", "perceptron, mira"),
        ("train pairs.tsv -o a.npz --heldout-share 1", "heldout_share is 1"),
        ("train pairs.tsv -o a.npz --start cl08", "only a joint or seq model"),
        ("train pairs.tsv -o a.npz --kind mln --learner perceptron", "by MIRA"),
        ("train pairs.tsv -o a.npz --kind neural", "name it a.safetensors"),
        ("train pairs.tsv -o a.npz --encoder ./bert", "a joint model has no encoder"),
        ("train pairs.tsv -o a.safetensors --kind neural --encoder ./bert", "folder bert does not exist"),
        ("evaluate pairs.tsv --curves", "--output"),
        ("evaluate pairs.tsv --length gold --rate 0.5", "no use for --rate"),
        ("evaluate pairs.tsv --against none", "model is 'none'"),
        ("build-lm pairs.tsv -o model.bin", ".arpa or .klm"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(pairs, capsys, command, cause):
    assert main(command.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert [path.name for path in Path().iterdir()] == [pairs]


def test_evaluation_reports_tests_baselines_and_curves(pairs, capsys):
    flags = ["--against", "cl08", "--constraints", "none", "--curves", "-o", "out"]
    assert main(["evaluate", pairs, *flags]) == 0
    assert capsys.readouterr().out == Path("out/results.md").read_text(encoding="utf-8")
    results = json.loads(Path("out/results.json").read_text())
    assert list(results["systems"]) == ["joint", "cl08", "first tokens", "last tokens", "random tokens"]
    first = results["systems"]["first tokens"]  # "The council approved the budget on"
    assert (first["f1_1"], first["f1_3"], first["rate"]) == pytest.approx((400 / 6, 25, 75))
    gain = results["tests"]["first tokens"]["f1_1"]["difference"]
    assert gain == pytest.approx(results["systems"]["joint"]["f1_1"] - first["f1_1"])
    assert [point["rate"] for point in results["curves"]["joint"]] == [25, 37.5, 50, 62.5, 75, 75, 87.5]
    assert [path.read_bytes()[1:4] for path in Path("out").glob("*.png")] == [b"PNG"] * 2


def test_under_a_rate_the_baselines_match_the_models_length(pairs):
    assert main(["evaluate", pairs, "--rate", "0.5", "--constraints", "none", "-o", "out"]) == 0
    (rate,) = {
        found["rate"] for found in json.loads(Path("out/results.json").read_text())["systems"].values()
    }
    assert rate < 75


def test_the_language_model_knows_the_text(text, capsys):
    assert main(["build-lm", "text.txt", "-o", "ours.arpa", "--heldout", "text.txt"]) == 0
    assert "Perplexity of the shipped model" in capsys.readouterr().out
    words = ["The", "union", "approved", "the", "plan", "on", "Friday", "."]
    assert LanguageModel("ours.arpa").log_prob(words) > LanguageModel().log_prob(words) + 5


def test_the_tasks_chain_and_run_again_only_after_a_change(pairs, text):
    tasks = [
        BuildLanguageModel(text="text.txt", path="ours.arpa"),
        TrainModel(pairs=pairs, path="ours.npz", language_model="ours.arpa", epochs=2),
        EvaluateModel(
            pairs=pairs, path="out", model="ours.npz", language_model="ours.arpa", constraints="none"
        ),
    ]
    for task in tasks:
        assert not task.complete()
        assert luigi.build([task], local_scheduler=True)
    assert json.loads(Path("out/results.json").read_text())["systems"]["ours.npz"]["f1_4"] == 100
    assert [task.complete() for task in tasks] == [True, True, True]
    assert not tasks[1].clone(epochs=3).complete()
    Path("ours.npz").unlink()
    assert [task.complete() for task in tasks] == [True, False, False]


def test_luigi_finds_the_task_and_fails_plainly(pairs):
    command = [sys.executable, "-m", "luigi", "--module", "tasks", "EvaluateModel", "--pairs", "none.tsv"]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).resolve().parents[2])}
    flags = ["--path", "out", "--against", "seq", "cl08", "--strict", "--local-scheduler"]
    result = subprocess.run([*command, *flags], env=environment, capture_output=True, text=True)
    assert result.returncode == 30
    assert "cannot read none.tsv" in result.stderr and "Traceback" not in result.stderr
