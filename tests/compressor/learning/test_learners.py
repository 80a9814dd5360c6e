import numpy as np
import pytest

from compressor.evidence import Evidence
from compressor.features.sentence import LANGUAGE_MODEL_SLOT, SentenceFeatures
from compressor.features.templates import SEQUENCE
from compressor.inference import evaluate, solve
from compressor.language_model import LanguageModel
from compressor.learning.mira import Mira
from compressor.learning.perceptron import Example, Perceptron
from compressor.learning.stopping import EarlyStopping
from compressor.problem import Terms
from compressor.types import Salience

KEEP = (True, False, True, True, False, False)


@pytest.fixture(scope="module")
def example(parser):
    (sentence,) = parser.parse_tokens([["The", "old", "bridge", "closed", "early", "today"]])
    salience = Salience((1,) * 6, (2.0,) * 6, (0.5,) * 6)
    return Example(SentenceFeatures(Evidence(sentence, salience, LanguageModel())), KEEP)


def problem_of(model, example):
    return model.problem_from(example.features, Terms(np.ones(6, np.int64), 2, 4))


@pytest.mark.parametrize("kind", [Perceptron, Mira])
def test_a_learner_fits_its_example(kind, example):
    learner = kind(SEQUENCE)
    for _ in range(10):
        learner.learn(example)
    assert solve(problem_of(learner.averaged(), example)).keep == KEEP


def test_mira_wins_a_margin_of_exactly_the_loss(example):
    learner = Mira(SEQUENCE, rate=100)
    learner.learn(example)  # at zero weights the rival is the one with every token wrong
    problem, rival = problem_of(learner.model, example), [not kept for kept in KEEP]
    assert evaluate(problem, KEEP, "").score - evaluate(problem, rival, "").score == pytest.approx(
        6, abs=0.01
    )


def test_a_frozen_weight_and_the_starting_model_stay_as_they_were(example):
    start = Perceptron(SEQUENCE).model.weights
    free, frozen = (Perceptron(SEQUENCE, start=start, frozen=slots) for slots in ((), [LANGUAGE_MODEL_SLOT]))
    free.learn(example)
    frozen.learn(example)
    assert free.model.weights[LANGUAGE_MODEL_SLOT].any()
    assert frozen.model.weights.any() and not frozen.model.weights[LANGUAGE_MODEL_SLOT].any()
    assert not start.any()


def test_early_stopping_keeps_the_first_best():
    stopping = EarlyStopping(float, patience=2)
    assert [stopping.should_stop(model) for model in ("1", "0", "4", "4.0", "3")] == [False] * 4 + [True]
    assert (stopping.epoch, stopping.model, stopping.best) == (3, "4", 4)
