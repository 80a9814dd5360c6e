from dataclasses import replace

import numpy as np
import pytest

from compressor.inference import solve
from compressor.inference.cutting_planes import CuttingPlaneProgram
from compressor.inference.solvers import CUTTING_PLANES
from compressor.problem import Terms, requires


def problem_of(scores, constraints, minimum, maximum):
    n = len(scores)
    terms = Terms(np.ones(n, int), minimum, maximum, tuple(constraints))
    return terms.problem(np.array(scores), np.zeros((n + 2,) * 3), None)


def random_problem(seed):
    random = np.random.default_rng(seed)
    n = int(random.integers(1, 12))
    scores = random.integers(-1, 2, n) if seed % 2 else random.normal(size=n)  # whole numbers make ties
    constraints = []
    for _ in range(random.integers(0, 2 * n)):
        tokens, cut = random.permutation(n)[: random.integers(1, 5)].tolist(), random.integers(0, 3)
        penalty = float(random.integers(1, 3)) if random.random() < 0.5 else None
        constraints.append(requires("rule", tokens[:cut], tokens[cut:], penalty))
    minimum = int(random.integers(0, n))
    return problem_of(scores, constraints, minimum, minimum + int(random.integers(0, 5)))


def test_cutting_planes_find_the_optimum_of_the_search_and_print_nothing(capfd):
    feasible = 0
    for seed in range(60):
        problem = random_problem(seed)
        found, expected = solve(problem, CUTTING_PLANES), solve(problem)
        assert (found and replace(found, solver="search")) == expected, seed
        feasible += found is not None
    assert 25 <= feasible < 60
    assert capfd.readouterr() == ("", "")


def test_a_formula_that_no_answer_comes_near_breaking_stays_out():
    rows = [requires("broken", (0,), (1,)), requires("idle", (2,), (3,))]
    program = CuttingPlaneProgram(problem_of([3, -1, 1, 1], rows, 1, 4))
    assert program.solve(most_nodes=100).keep == (True,) * 4
    assert program.is_added.tolist() == [True, False]


def test_trigram_scores_are_refused():
    problem = problem_of([1], [], 1, 1)
    with pytest.raises(ValueError, match="no trigram"):
        CuttingPlaneProgram(replace(problem, trigram_scores=problem.trigram_scores + 1))
