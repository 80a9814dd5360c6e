"""Reordering against an enumeration of every order of every subset."""

from itertools import permutations

import numpy as np
import pytest

from compressor.errors import SettingError
from compressor.inference import evaluate, solve
from compressor.problem import Terms, requires


def path_score(trigrams, order):
    path = [0, *(token + 1 for token in order), len(trigrams) - 1]
    return sum(trigrams[tuple(path[at : at + 3])] for at in range(len(order)))


def test_reordering_agrees_with_brute_force():
    reordered = 0
    for seed in range(20):
        random, n = np.random.default_rng(seed), 1 + seed % 5
        constraints = (requires("hard", (0,), (n - 1,)), requires("soft", (1,), (), 0.5)) if n > 2 else ()
        terms = Terms(np.ones(n, int), int(random.integers(1, n + 1)), n, constraints)
        tokens, arcs = random.normal(size=n), random.normal(size=(n + 1, n + 1)) if seed % 2 else None
        problem = terms.problem(tokens, random.normal(size=(n + 2,) * 3), arcs)
        unordered = terms.problem(tokens, np.zeros((n + 2,) * 3), arcs)
        best = max(
            (rest.score + path_score(problem.trigram_scores, order), order)
            for size in range(1, n + 1)
            for order in permutations(range(n), size)
            if (rest := evaluate(unordered, [token in order for token in range(n)], "test"))
        )
        found = solve(problem, "mip", reorder=True)
        assert (found.score, found.order) == best, seed
        assert found.proved
        reordered += list(found.order) != sorted(found.order)
    assert reordered >= 8


def test_the_flow_rules_out_a_cycle_beside_the_sentence():
    trigrams = np.zeros((6, 6, 6))
    trigrams[1, 2, 3] = trigrams[2, 3, 1] = trigrams[3, 1, 2] = 10
    problem = Terms(np.ones(4, int), 4, 4).problem(np.zeros(4), trigrams, None)
    found = solve(problem, "mip", reorder=True)
    assert (found.score, sorted(found.order)) == (10, [0, 1, 2, 3])


def test_source_order_wins_a_tie():
    problem = Terms(np.ones(4, int), 3, 3).problem(np.zeros(4), np.zeros((6, 6, 6)), None)
    assert solve(problem, "mip", reorder=True).order == (0, 1, 2)


def test_the_search_cannot_reorder():
    problem = Terms(np.ones(1, int), 1, 1).problem(np.zeros(1), np.zeros((3, 3, 3)), None)
    with pytest.raises(SettingError, match="use mip"):
        solve(problem, reorder=True)
