from itertools import pairwise, product

import numpy as np
import pytest
from scipy.special import log_softmax

from compressor.inference import evaluate, solve
from compressor.learning.mixing import FIRST_MIX, Trial, learn_mix
from compressor.models.neural import mixed
from compressor.neural.features import FEATURES, EncoderFeatures, chances_within
from compressor.neural.types import Prediction
from compressor.problem import GRID, Terms


def random_prediction(chance, size):
    ahead = np.triu(np.ones((size + 2, size + 2)), 1) > 0
    following = log_softmax(np.where(ahead, chance.normal(size=ahead.shape), -1e4), axis=1)
    governing = log_softmax(chance.normal(size=(size + 1, size + 1)), axis=0)
    return Prediction(chance.normal(size=size), following, governing)


def random_problem(chance, terms):
    size = len(terms.lengths)
    arcs = chance.normal(size=(size + 1, size + 1))
    arcs[:, 0] = arcs[np.diag_indices(size + 1)] = -np.inf
    return terms.problem(chance.normal(size=size), chance.normal(size=(size + 2,) * 3), arcs)


@pytest.mark.parametrize(("minimum", "maximum"), [(1, 1), (2, 4), (6, 6), (0, 6), (9, 9)])
def test_chances_at_a_length_are_those_of_counting_every_output(minimum, maximum):
    lengths = np.array([1, 0, 2, 1, 1, 1, 0])
    following = random_prediction(np.random.default_rng(0), len(lengths)).following
    expected = np.zeros(following.shape)
    for keep in product((False, True), repeat=len(lengths)):
        # A range that no output can reach says nothing.
        if minimum <= lengths[list(keep)].sum() <= maximum or minimum > lengths.sum():
            gaps = tuple(zip(*pairwise([0, *(np.flatnonzero(keep) + 1), len(keep) + 1]), strict=True))
            expected[gaps] += np.exp(following[gaps].sum())
    expected /= expected[0].sum()
    kept, joined = chances_within(following, Terms(lengths, minimum, maximum))
    assert joined == pytest.approx(expected, abs=1e-6)
    assert kept[:-1] == pytest.approx(expected.sum(axis=1)[:-1], abs=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_a_score_is_the_weighted_sum_of_its_features_under_both_solvers(seed):
    chance, terms = np.random.default_rng(seed), Terms(np.ones(6, np.int64), 2, 4)
    linear, features = random_problem(chance, terms), EncoderFeatures(random_prediction(chance, 6), terms)
    mix = {"linear": 0.5} | dict(zip(FEATURES, chance.normal(size=len(FEATURES)), strict=True))
    problem = mixed(linear, features, mix)
    found = solve(problem)
    assert found.proved
    assert (found.keep, found.score) == ((other := solve(problem, "mip")).keep, other.score)

    arcs = sum(linear.arc_scores[h + 1, m + 1] for m, h in enumerate(found.heads) if h is not None)
    best_arcs = evaluate(linear, found.keep, "")
    best = sum(linear.arc_scores[h + 1, m + 1] for m, h in enumerate(best_arcs.heads) if h is not None)
    neural = sum(mix[name] * value for name, _, value in features.values(found.keep, found.heads))
    assert found.score == pytest.approx(0.5 * (best_arcs.score - best + arcs) + neural, abs=12 * GRID)


def test_the_mix_comes_to_trust_the_feature_that_knows_the_answer(parser):
    (sentence,) = parser.parse_tokens([list("abcdefgh")])
    chance, terms, trials = np.random.default_rng(0), Terms(np.ones(8, np.int64), 4, 4), []
    for _ in range(40):
        keep = tuple(chance.permutation([True, False] * 4).tolist())
        prediction = random_prediction(chance, 8)._replace(keep=np.where(keep, 1.0, -1.0))
        trials.append(
            Trial(sentence, [keep], random_problem(chance, terms), EncoderFeatures(prediction, terms))
        )

    def right(mix):
        return sum(solve(mixed(t.linear, t.features, mix)).keep == t.references[0] for t in trials)

    assert right(FIRST_MIX) < 25
    assert right(learn_mix(trials, FIRST_MIX)) >= 38
