"""Both solvers against an enumeration that shares no code with them."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from compressor.errors import SettingError
from compressor.inference import Solver, approximate, evaluate, solve
from compressor.problem import Constraint, Problem, on_grid, requires


def random_problem(seed, most_tokens=6, least_tokens=1):
    random = np.random.default_rng(seed)
    n = int(random.integers(least_tokens, most_tokens + 1))
    coarse = random.random() < 0.4  # whole numbers make ties common

    def scores(*shape):
        return on_grid(random.integers(-1, 2, shape) if coarse else random.normal(size=shape))

    arcs = scores(n + 1, n + 1)
    arcs[random.random(arcs.shape) < 0.2] = -np.inf
    constraints = []
    for number in range(random.integers(0, 5)):
        tokens = random.permutation(n)[: random.integers(1, 4)].tolist()
        penalty = float(random.integers(1, 4)) if random.random() < 0.3 else None
        if random.random() < 0.7:
            constraints.append(requires(f"c{number}", tokens[:1], tokens[1:], penalty))
        else:
            coefficients = tuple(random.choice([-2, -1, 1, 2], len(tokens)).tolist())
            limit = int(random.integers(-1, 3))
            constraints.append(Constraint(f"c{number}", tuple(tokens), coefficients, limit, penalty))
    minimum = int(random.integers(0, n))
    return Problem(
        token_scores=scores(n),
        trigram_scores=scores(n + 2, n + 2, n + 2),
        arc_scores=arcs if random.random() < 0.8 else None,
        lengths=random.choice([0, 1, 1, 1, 2], n),
        minimum=minimum,
        maximum=minimum + int(random.integers(0, 3)),
        constraints=tuple(constraints),
    )


def is_tree(heads):
    def reaches_root(position):
        for _ in heads:
            position = heads.get(position, 0)
        return position == 0

    return list(heads.values()).count(0) == 1 and all(map(reaches_root, heads))


def enumerated_tree_score(arcs, kept):
    choices = [[h for h in (0, *kept) if h != m and arcs[h, m] > -np.inf] for m in kept]
    trees = (dict(zip(kept, heads, strict=True)) for heads in product(*choices))
    return max((sum(arcs[h, m] for m, h in tree.items()) for tree in trees if is_tree(tree)), default=-np.inf)


def brute_force(problem):
    """The best (score, keep). Comparing tuples is the tie rule."""
    found = []
    for keep in product((False, True), repeat=len(problem)):
        kept = [t + 1 for t in range(len(problem)) if keep[t]]
        if not kept or not problem.minimum <= problem.lengths[list(keep)].sum() <= problem.maximum:
            continue
        path = [0, *kept, len(problem) + 1]
        score = problem.token_scores[list(keep)].sum()
        score += sum(problem.trigram_scores[tuple(path[i : i + 3])] for i in range(len(kept)))
        score -= sum(c.penalty or np.inf for c in problem.constraints if c.excess(keep) > 0)
        if problem.arc_scores is not None and score > -np.inf:
            score += enumerated_tree_score(problem.arc_scores, kept)
        if score > -np.inf:
            found.append((score, keep))
    return max(found, default=None)


def outcome(solution):
    assert solution is None or (solution.proved and solution.gap == 0)
    return solution and (solution.score, solution.keep)


@pytest.mark.parametrize(("solver", "problems"), [("auto", 500), ("mip", 80)])
def test_solver_agrees_with_brute_force(solver, problems):
    for seed in range(problems):
        problem = random_problem(seed)
        assert outcome(solve(problem, solver)) == brute_force(problem), seed


def test_search_agrees_with_scoring_every_subset_of_longer_sentences():
    for seed in range(25):
        problem = random_problem(seed, 11, 9)
        every = (evaluate(problem, keep, "test") for keep in product((False, True), repeat=len(problem)))
        assert outcome(solve(problem)) == max(map(outcome, filter(None, every)), default=None), seed


def test_the_tree_spans_the_kept_tokens():
    for seed in range(100):
        problem = random_problem(seed, 12)
        if problem.arc_scores is not None and (solution := solve(problem)):
            assert tuple(head is not None for head in solution.heads) == solution.keep
            heads = {t + 1: head + 1 for t, head in enumerate(solution.heads) if head is not None}
            assert is_tree(heads)
            assert set(heads.values()) <= {0, *heads}


def test_a_spent_budget_hands_over_to_the_pruned_program():
    handed_over = 0
    for seed in range(40):
        problem = random_problem(seed, 11, 9)
        solution = solve(problem, budget=1)
        assert outcome(solution) == outcome(solve(problem)), seed
        handed_over += solution is not None and solution.solver == "search+mip"
    assert handed_over >= 5


def test_an_unproved_answer_says_so_and_its_gap_covers_the_optimum():
    unproved = 0
    for seed in range(40):
        problem = random_problem(seed, 16, 12)
        if (rough := approximate(problem)) and not rough.proved:
            unproved += 1
            assert rough.score <= solve(problem).score <= rough.score + rough.gap
    assert unproved >= 5


def test_a_sea_of_ties_keeps_the_first_tokens():
    n = 40
    problem = Problem(
        token_scores=np.zeros(n),
        trigram_scores=np.zeros((n + 2,) * 3),
        arc_scores=np.zeros((n + 1, n + 1)),
        lengths=np.ones(n, int),
        minimum=10,
        maximum=15,
    )
    assert outcome(solve(problem)) == (0, (True,) * 15 + (False,) * 25)


def test_nearest_gives_way_by_as_little_as_possible():
    relaxed = 0
    for seed in range(200):
        problem = random_problem(seed, 5)
        widened = (
            replace(problem, minimum=problem.minimum - d, maximum=problem.maximum + d) for d in range(11)
        )
        expected = next(((best, d) for d, best in enumerate(map(brute_force, widened)) if best), None)
        found = Solver(problem).nearest()
        assert (found and (outcome(found[0]), found[1])) == expected, seed
        relaxed += bool(found and found[1])
    assert relaxed >= 10


def test_an_unknown_solver_is_refused():
    with pytest.raises(SettingError, match=r"gurobi.*auto, mip"):
        solve(random_problem(0), "gurobi")
