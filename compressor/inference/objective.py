"""The exact score of a choice of tokens. Every solver's answer is checked and scored here."""

from collections.abc import Sequence

import numpy as np
from numba import njit

from compressor.inference.arrays import Rows, Scores, by_position, rows_of, scores_of
from compressor.inference.tree import best_tree
from compressor.problem import Problem, Solution


@njit(cache=True)
def excess(rows: Rows, row: int, keep: np.ndarray) -> int:
    total = -rows.limits[row]
    for entry in range(rows.starts[row], rows.starts[row + 1]):
        total += rows.coefficients[entry] * keep[rows.positions[entry]]
    return total


@njit(cache=True)
def score_without_tree(scores: Scores, rows: Rows, keep: np.ndarray) -> float:
    end = len(keep) - 1
    total, i, j = 0.0, 0, 0
    for k in range(1, end + 1):
        if keep[k] or k == end:
            total += scores.tokens[k] + (scores.trigrams[i, j, k] if j > 0 else 0.0)
            i, j = j, k
    for row in range(len(rows.limits)):
        if excess(rows, row, keep) > 0:
            total -= rows.penalties[row]
    return total


def evaluate(problem: Problem, keep: Sequence[bool], solver: str) -> Solution | None:
    """The best solution that keeps just these tokens, or None if they break the problem's terms."""
    return evaluate_arrays(problem, scores_of(problem), rows_of(problem.constraints), keep, solver)


def evaluate_arrays(
    problem: Problem, scores: Scores, rows: Rows, keep: Sequence[bool], solver: str
) -> Solution | None:
    kept = by_position(keep, np.bool_)
    if not kept.any() or not problem.minimum <= scores.lengths[kept].sum() <= problem.maximum:
        return None
    score = score_without_tree(scores, rows, kept)
    heads = np.full(len(scores.arcs), -1)
    if len(heads):
        score += best_tree(scores.arcs, kept, heads)
    if score == -np.inf:
        return None
    by_token = tuple(None if head < 0 else head - 1 for head in heads[1:].tolist())
    return Solution(keep=tuple(kept[1:-1].tolist()), heads=by_token, score=score, solver=solver)
