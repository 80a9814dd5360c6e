"""The work done at one node of the search: bound it, improve the incumbent, and shrink what is left."""

from typing import NamedTuple

import numpy as np
from numba import njit

from compressor.inference.arrays import DROPPED, FREE, KEPT, Rows, Scores
from compressor.inference.dual import Cuts, Prices, add_cuts, apply_prices, move_prices
from compressor.inference.lattice import best_path, forward, prune
from compressor.inference.objective import score_without_tree
from compressor.inference.propagation import narrow
from compressor.inference.tree import best_tree
from compressor.problem import GRID

# Far above the rounding error of a bound, and far below the least difference between two scores.
TOLERANCE = GRID / 16
_STEPS_BETWEEN_PRUNINGS = 6


class Node(NamedTuple):
    fixed: np.ndarray
    low: np.ndarray
    high: np.ndarray
    prices: Prices


class Incumbent(NamedTuple):
    keep: np.ndarray
    score: np.ndarray  # of one element, so that kernels can change it


@njit(cache=True)
def wins_tie(keep: np.ndarray, other: np.ndarray) -> bool:
    """The tie rule: of two outputs, the one that keeps the first token on which they differ."""
    for position in range(1, len(keep) - 1):
        if keep[position] != other[position]:
            return keep[position]
    return False


@njit(cache=True)
def offer(scores: Scores, rows: Rows, keep: np.ndarray, incumbent: Incumbent) -> None:
    score, size = score_without_tree(scores, rows, keep), len(scores.arcs)
    if size:
        hope = score
        for m in range(1, size):
            if keep[m]:
                best = scores.arcs[0, m]
                for h in range(1, size):
                    best = max(best, scores.arcs[h, m]) if keep[h] and h != m else best
                hope += best
        if hope == -np.inf or hope < incumbent.score[0]:
            return
        score += best_tree(scores.arcs, keep, np.empty(size, np.int64))
    if score > incumbent.score[0] or (
        score == incumbent.score[0] > -np.inf and wins_tie(keep, incumbent.keep)
    ):
        incumbent.score[0] = score
        for position in range(len(keep)):
            incumbent.keep[position] = keep[position]


@njit(cache=True)
def is_beaten(bound: float, fixed: np.ndarray, incumbent: Incumbent) -> bool:
    if bound == -np.inf or bound < incumbent.score[0] - TOLERANCE:
        return True
    return bound < incumbent.score[0] + GRID - TOLERANCE and not wins_tie(fixed != DROPPED, incumbent.keep)


@njit(cache=True)
def _most_undecided(fixed: np.ndarray, shares: np.ndarray) -> int:
    chosen = 0
    for position in range(len(fixed)):
        if fixed[position] == FREE and (
            chosen == 0 or abs(shares[position] - 0.5) < abs(shares[chosen] - 0.5)
        ):
            chosen = position
    return chosen


@njit(cache=True)
def bound_node(
    scores: Scores, rows: Rows, cuts: Cuts, node: Node, incumbent: Incumbent, values: np.ndarray, steps: int
) -> tuple[float, int, int]:
    """Returns the node's bound, the position to branch on (0 if the node is done) and the work done."""
    fixed, low, high, prices = node
    size = len(fixed)
    gains, shares = np.empty(size), np.full(size, 0.5)
    keep, heads = np.zeros(size, np.bool_), np.empty(len(scores.arcs), np.int64)
    bound, pace, stalled, work, pruned = np.inf, 1.0, 0, 0, True

    for step in range(steps + 1):
        if pruned:
            if not narrow(rows, scores.lengths, fixed, low, high):
                return -np.inf, 0, work
            if _most_undecided(fixed, shares) == 0:
                offer(scores, rows, fixed == KEPT, incumbent)
                return -np.inf, 0, work + size * size
        if step == steps or bound < incumbent.score[0] + GRID - TOLERANCE:
            break

        constant = apply_prices(scores, rows, cuts, prices, fixed, gains, heads)
        work += forward(scores, gains, low, high, values)
        value = best_path(scores, low, high, values, keep) + constant
        if value == -np.inf:
            return value, 0, work
        if not np.array_equal(keep, incumbent.keep):
            offer(scores, rows, keep, incumbent)
        stalled = 0 if value < bound else stalled + 1
        if stalled == 3:
            pace, stalled = pace / 2, 0
        bound = min(bound, value)
        if is_beaten(bound, fixed, incumbent):
            return bound, 0, work

        for m in range(size):
            shares[m] += (keep[m] - shares[m]) / min(step + 1, 8)
            if m < len(heads) and not keep[m]:
                heads[m] = -1
        add_cuts(cuts, heads)
        norm = move_prices(rows, cuts, prices, fixed, keep, heads, 0.0)
        gap = value - incumbent.score[0]
        pruned = gap < GRID or step == steps - 1 or (step + 1) % _STEPS_BETWEEN_PRUNINGS == 0
        if pruned:
            prune(scores, gains, low, high, values, incumbent.score[0] - constant - TOLERANCE)
        # Polyak's step. With no solution to aim at yet, raise the stakes until one turns up.
        distance = gap if gap < np.inf else 1.3**step
        move_prices(rows, cuts, prices, fixed, keep, heads, pace * distance / max(norm, 1.0))

    if bound < incumbent.score[0] + GRID - TOLERANCE:
        shares[:] = 0.5  # only the tie rule is open, and it looks at the first free token
    return bound, _most_undecided(fixed, shares), work
