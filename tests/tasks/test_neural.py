"""The shipped neural models, as users meet them. The news is invented."""

import io
import json
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

from compressor.errors import ModelError
from compressor.models import SHIPPED, load_model, model_path
from compressor.models.storage import ModelFile
from compressor.neural.encoder import find_encoder
from db.runs import dump_settings, load_settings
from summarizer import Settings, compress
from summarizer.api import background_idf, summarizer_for
from summarizer.audit.explanation import explain
from tasks.cli import main
from tests.jobs import COMMAND, STORIES, Job, Process, write_source

LEAD = (
    "Harbour officials in the northern town of Eastwick have closed the old ferry terminal on Monday, "
    "after a week of storms that badly damaged its wooden roof."
)


def settings(model, **others):
    return Settings(model=model, parser="spacy", **others)


def test_both_models_fit_in_forty_megabytes():
    assert sum(model_path(name).stat().st_size for name in ("neural", "headline")) <= 40e6
    assert {path.suffix for path in SHIPPED.glob("[nh]*")} == {".safetensors"}


def test_neural_keeps_to_the_rule_and_the_constraints_with_a_proof():
    (found,) = compress(LEAD, settings=settings("neural")).sentences
    assert (found.status, found.length.minimum, found.length.maximum) == ("optimal", 12, 14)
    assert "closed the" in found.text
    denial = "The minister did not take the money from the firm last year, according to his lawyer."
    text = compress(denial, settings=settings("neural", rate=0.3)).text
    assert "not take" in text and "according to his lawyer" in text


def test_headline_chooses_its_length_unless_it_is_given_one():
    (own,) = compress(LEAD, settings=settings("headline")).sentences
    assert (own.status, own.length.minimum, own.length.maximum) == ("optimal", 1, 27)
    assert "have closed the" in own.text and "storms" not in own.text
    for given, bounds in (({"rates": "paper"}, (12, 14)), ({"rate": 0.75}, (16, 20))):
        (ruled,) = compress(LEAD, settings=settings("headline", **given)).sentences
        assert (ruled.length.minimum, ruled.length.maximum) == bounds
        assert bounds[0] <= len(ruled.text.split()) <= bounds[1]


def test_rows_come_back_in_order_whatever_their_batch(monkeypatch, capsys):
    rows = [{"id": n, "doc": n % 2, "tokens": text.split(), "length": 8} for n, text in enumerate(STORIES)]
    rows += [{"id": 3, "tokens": ["word"] * 111}, {"id": 4, "text": "Ferry news\n\n" + LEAD}]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(map(json.dumps, rows)).encode())))
    assert main(["compress", "--jsonl", "--model=neural", "--constraints=none", "--parser=spacy"]) == 0
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [answer["id"] for answer in answers] == [0, 1, 2, 3, 4]
    assert [sum(answer["keep"]) for answer in answers[:4]] == [8, 8, 8, 111]
    assert answers[4]["text"].startswith("Ferry news\n\n")


def test_the_explanation_adds_up_to_the_score_and_names_the_encoder():
    summarizer = summarizer_for(settings("neural"))
    (document,) = summarizer.read_all([LEAD], background_idf())
    (result,) = summarizer.summary_of(document).sentences
    weights = explain(summarizer.compressor, document.sources[0], result).weights
    assert sum(weights.values()) == pytest.approx(result.score, abs=0.01)
    assert any("the encoder" in feature.meaning for feature in weights)


def test_two_workers_give_what_one_does_and_verify_agrees(tmp_path, capsys):
    job = Job(tmp_path)
    write_source(job.source, [f"{LEAD} {story}" for story in STORIES])
    flags = ["--source", str(job.source), "--database", job.url, "--parser", "spacy", "--shard-size", "1"]
    with Process(tmp_path, *COMMAND, *flags, "--model", "neural", "--workers", "2") as process:
        process.ends_with(0)
    assert job.count("article_summaries WHERE brief IS NOT NULL AND summary_words < source_words") == 3
    assert "model=neural:" in job.rows("SELECT signature FROM run_log")[0][0]
    assert main(["verify", "--database", job.url, "--all"]) == 0
    assert "no differences" in capsys.readouterr().out


def test_the_encoder_may_lie_in_a_folder_which_changes_no_signature(tmp_path):
    model = load_model("headline")
    (tmp_path / "copy").symlink_to(find_encoder(model.architecture.encoder))
    assert load_model("headline", encoder=str(tmp_path / "copy")).signature == model.signature
    with pytest.raises(ModelError, match="does not exist"):
        load_model("headline", encoder=str(tmp_path / "none"))


def test_without_the_extra_the_error_says_what_to_do(monkeypatch, capsys, tmp_path):
    (tmp_path / "ours").write_bytes(model_path("neural").read_bytes())
    monkeypatch.setitem(sys.modules, "transformers", None)
    assert main(["compress", "--model", str(tmp_path / "ours"), LEAD]) == 1
    assert 'needs transformers; run pip install ".[neural]"' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut short", "not a readable Bluepencil model"),
        ("foreign", "goes after --encoder"),
        ("newer mix", "it mixes linear, rhyme"),
        ("not a number", "not a number"),
        ("other rank", "do not fit the encoder"),
    ],
)
def test_a_faulty_file_is_refused(tmp_path, fault, cause):
    path, file = Path(tmp_path / "ours.safetensors"), ModelFile.read(model_path("neural"))
    if fault == "cut short":
        path.write_bytes(model_path("neural").read_bytes()[:100_000])
    elif fault == "foreign":
        save_file({"weight": np.zeros(3)}, path)
    else:
        changes = {
            "newer mix": {"mix": {"linear": 1, "rhyme": 2}},
            "not a number": {"mix": {"linear": float("nan")}},
            "other rank": {"architecture": file.header["architecture"] | {"rank": 4}},
        }
        replace(file, header=file.header | changes[fault]).write(path)
    with pytest.raises(ModelError, match=cause):
        load_model(str(path))


def test_settings_stored_before_there_were_encoders_still_match_their_run():
    stored = (
        '{"brief_words": 40, "constraints": "all", "language_model": null, "model": "joint", '
        '"parser": "spacy", "parser_model": null, "quotations": "ellipsis", "rate": null, "rates": "paper", '
        '"solver": "auto", "word_lists": null}'
    )
    assert dump_settings(load_settings(stored)) == stored
    assert load_settings(dump_settings(Settings(encoder="here"))).encoder == "here"
