import json
from dataclasses import replace

import numpy as np
import pytest

from compressor.constraints import Rulebook
from compressor.errors import ModelError
from compressor.evidence import Evidence
from compressor.features.sentence import SentenceFeatures
from compressor.features.templates import JOINT, SEQUENCE
from compressor.inference import solve
from compressor.language_model import LanguageModel
from compressor.learning.alignment import align, remaining_tree
from compressor.learning.perceptron import Example, Perceptron
from compressor.models import load_model
from compressor.models.linear import scales_of
from compressor.problem import Terms
from compressor.types import Salience

TOKENS = ["The", "old", "ferry", "sailed", "to", "the", "island", "again", "on", "Monday", "."]
SHORT = ["The", "ferry", "sailed", "to", "the", "island", "."]


@pytest.fixture(scope="module")
def evidence(parser):
    n = len(TOKENS)
    salience = Salience((1,) * n, (2.0,) * n, tuple(np.linspace(0, 1, n)))
    return Evidence(parser.parse_tokens([TOKENS])[0], salience, LanguageModel())


def terms(length):
    return Terms(np.ones(len(TOKENS), np.int64), length, length)


@pytest.mark.parametrize("name", ["joint", "seq"])
@pytest.mark.parametrize("length", [1, 4, 8])
def test_a_solutions_score_is_its_features_times_the_weights(evidence, name, length):
    model = load_model(name)
    solution = solve(model.problem(evidence, terms(length)))
    slots, values = SentenceFeatures(evidence).counts(model.templates, solution.keep, solution.heads)
    assert values @ model.weights[slots] @ scales_of(terms(length)) == pytest.approx(solution.score, abs=2e-3)


def test_constraints_spare_look_ups_and_change_no_score(evidence):
    model, rules = load_model("joint"), Rulebook().constraints(evidence.sentence, ())
    plain = replace(model.problem(evidence, terms(7)), constraints=rules)
    assert solve(model.problem(evidence, replace(terms(7), constraints=rules))) == solve(plain)


def test_every_arc_is_allowed_but_an_inverted_one(evidence):
    arcs = load_model("joint").problem(evidence, terms(5)).arc_scores
    forbidden = {(h, m) for h, m in np.argwhere(arcs == -np.inf).tolist() if 0 < m != h}
    assert forbidden == {(i + 1, t.head + 1) for i, t in enumerate(evidence.sentence.tokens) if t.head >= 0}
    assert load_model("seq").problem(evidence, terms(5)).arc_scores is None


@pytest.mark.parametrize("templates", [JOINT, SEQUENCE], ids=["joint", "seq"])
def test_the_perceptron_learns_a_reference_and_its_file_keeps_it(evidence, templates, tmp_path):
    keep, learner = align(TOKENS, SHORT), Perceptron(templates)
    for _ in range(10):
        learner.learn(Example(SentenceFeatures(evidence), keep))
    learner.averaged().to_file().write(tmp_path / "own.npz")
    assert solve(load_model(str(tmp_path / "own.npz")).problem(evidence, terms(len(SHORT)))).keep == keep


def test_alignment_takes_the_fewest_cuts():
    assert align(list("abab"), list("ab")) == (True, True, False, False)
    assert align(list("xaxaby"), list("aby")) == (False, False, False, True, True, True)
    assert align(list("ab"), list("ba")) is None


def test_an_orphan_hangs_from_its_nearest_kept_ancestor(evidence):
    heads = remaining_tree(evidence.sentence, align(TOKENS, ["old", "sailed"]))
    assert (heads[1], heads[2], heads[3]) == (3, None, -1)


def test_a_foreign_or_newer_file_is_refused(tmp_path):
    (tmp_path / "text.npz").write_text("not a model")
    with pytest.raises(ModelError, match=r"text\.npz is not a readable"):
        load_model(str(tmp_path / "text.npz"))
    header = json.dumps({"format": "bluepencil-model", "version": 2, "kind": "linear"}).encode()
    np.savez(tmp_path / "newer.npz", header=np.frombuffer(header, np.uint8))
    with pytest.raises(ModelError, match="format version 2"):
        load_model(str(tmp_path / "newer.npz"))
