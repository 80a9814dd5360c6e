"""A problem laid out for the compiled kernels, with everything indexed by position."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from compressor.problem import GRID, Constraint, Problem

FREE, DROPPED, KEPT = -1, 0, 1


class Rows(NamedTuple):
    """Constraints as a sparse matrix. A hard one has an infinite penalty."""

    starts: np.ndarray
    positions: np.ndarray
    coefficients: np.ndarray
    limits: np.ndarray
    penalties: np.ndarray


class Scores(NamedTuple):
    tokens: np.ndarray
    trigrams: np.ndarray
    arcs: np.ndarray  # empty where no tree is asked for
    lengths: np.ndarray


@lru_cache(maxsize=32)  # a model and then a solver ask for the same ones
def rows_of(constraints: tuple[Constraint, ...]) -> Rows:
    _, tokens, coefficients, limits, penalties = zip(*constraints, strict=True) if constraints else ((),) * 5
    return Rows(
        np.array([0, *accumulate(map(len, tokens))], np.int64),
        np.fromiter(chain.from_iterable(tokens), np.int64) + 1,
        np.fromiter(chain.from_iterable(coefficients), np.int64),
        np.array(limits, np.int64),
        np.array([np.inf if cost is None else round(cost / GRID) * GRID for cost in penalties], np.float64),
    )


def scores_of(problem: Problem) -> Scores:
    arcs = np.empty((0, 0)) if problem.arc_scores is None else problem.arc_scores
    return Scores(
        by_position(problem.token_scores, np.float64),
        np.ascontiguousarray(problem.trigram_scores, np.float64),
        np.ascontiguousarray(arcs, np.float64),
        by_position(problem.lengths, np.int64),
    )


def by_position(by_token: np.ndarray | Sequence[bool], dtype: type) -> np.ndarray:
    padded: np.ndarray = np.zeros(len(by_token) + 2, dtype)
    padded[1:-1] = by_token
    return padded
