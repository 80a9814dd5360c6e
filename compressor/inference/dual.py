"""The Lagrangian relaxation: prices stand in for whatever the trigram lattice cannot express.

Priced are "a head is kept", the single root, the cycles met so far, and the named constraints. Under
any prices each token simply takes its best head, and the best path bounds the optimum from above.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from compressor.inference.arrays import DROPPED, KEPT, Rows, Scores
from compressor.inference.objective import excess
from compressor.inference.tree import find_cycle


class Prices(NamedTuple):
    arcs: np.ndarray  # [h, m], for z[h, m] <= x[h]; [0, 0] is for the single root
    rows: np.ndarray
    cuts: np.ndarray


class Cuts(NamedTuple):
    """Sets of positions. If a set's anchor is kept, some arc enters the set. Anchor 0 marks a free slot."""

    members: np.ndarray
    anchors: np.ndarray


@njit(cache=True)
def apply_prices(
    scores: Scores,
    rows: Rows,
    cuts: Cuts,
    prices: Prices,
    fixed: np.ndarray,
    gains: np.ndarray,
    heads: np.ndarray,
) -> float:
    """Fill in what keeping each token gains, and its best head. Returns the bound's constant term."""
    constant = 0.0
    for m in range(len(gains)):
        gains[m] = scores.tokens[m]
    for row in range(len(rows.limits)):
        if prices.rows[row] > 0:
            constant += prices.rows[row] * rows.limits[row]
            for entry in range(rows.starts[row], rows.starts[row + 1]):
                gains[rows.positions[entry]] -= prices.rows[row] * rows.coefficients[entry]
    size = len(scores.arcs)
    if size == 0:
        return constant

    offers = np.empty(size)
    for m in range(1, size):
        if fixed[m] == DROPPED:
            continue
        offers[0] = scores.arcs[0, m] - prices.arcs[0, 0]
        for h in range(1, size):
            price = 0.0 if fixed[h] == KEPT else prices.arcs[h, m]
            offers[h] = -np.inf if fixed[h] == DROPPED or h == m else scores.arcs[h, m] - price
            gains[h] += price
        for cut in range(len(cuts.anchors)):
            if cuts.anchors[cut] == 0:
                break
            if prices.cuts[cut] > 0 and cuts.members[cut, m]:
                gains[m] -= prices.cuts[cut] * (cuts.anchors[cut] == m)
                for h in range(size):
                    offers[h] += 0.0 if cuts.members[cut, h] else prices.cuts[cut]
        heads[m] = np.argmax(offers)
        gains[m] += offers[heads[m]]
    return constant + prices.arcs[0, 0]


@njit(cache=True)
def add_cuts(cuts: Cuts, heads: np.ndarray) -> None:
    """Remember each cycle among `heads`, while there is room."""
    remaining, cycle = heads.copy(), np.empty(len(heads), np.bool_)
    while find_cycle(remaining, cycle):
        for anchor in range(len(cycle)):
            if not cycle[anchor]:
                continue
            remaining[anchor] = -1
            for cut in range(len(cuts.anchors)):
                if cuts.anchors[cut] == 0:
                    cuts.anchors[cut] = anchor
                    for m in range(len(cycle)):
                        cuts.members[cut, m] = cycle[m]
                if cuts.anchors[cut] == anchor and np.array_equal(cuts.members[cut], cycle):
                    break


@njit(cache=True)
def _move(prices: np.ndarray, index: int, slope: float, step: float, ceiling: float) -> float:
    if (slope < 0 and prices[index] <= 0) or (slope > 0 and prices[index] >= ceiling):
        return 0.0
    prices[index] = min(max(prices[index] + step * slope, 0.0), ceiling)
    return slope * slope


@njit(cache=True)
def move_prices(
    rows: Rows,
    cuts: Cuts,
    prices: Prices,
    fixed: np.ndarray,
    keep: np.ndarray,
    heads: np.ndarray,
    step: float,
) -> float:
    """Take a projected subgradient step. Returns the subgradient's squared norm."""
    norm = 0.0
    for row in range(len(rows.limits)):
        slope, ceiling = excess(rows, row, keep), rows.penalties[row]
        if ceiling < np.inf:
            # Even the worst breach of a weighted constraint must not be priced above its penalty.
            worst = -rows.limits[row]
            for entry in range(rows.starts[row], rows.starts[row + 1]):
                worst += max(0, rows.coefficients[entry])
            ceiling /= max(1, worst)
        norm += _move(prices.rows, row, slope, step, ceiling)
    size = len(heads)
    if size == 0:
        return norm

    roots = 0
    for h in range(1, size):
        roots += heads[h] == 0
        if fixed[h] != KEPT and fixed[h] != DROPPED:
            for m in range(1, size):
                slope = int(heads[m] == h) - int(keep[h])
                if fixed[m] != DROPPED and (slope > 0 or (slope < 0 and prices.arcs[h, m] > 0)):
                    prices.arcs[h, m] = max(prices.arcs[h, m] + step * slope, 0.0)
                    norm += 1
    prices.arcs[0, 0] += step * (roots - 1)
    for cut in range(len(cuts.anchors)):
        if cuts.anchors[cut] == 0:
            break
        slope = int(keep[cuts.anchors[cut]])
        for m in range(1, size):
            slope -= cuts.members[cut, m] and heads[m] >= 0 and not cuts.members[cut, heads[m]]
        norm += _move(prices.cuts, cut, slope, step, np.inf)
    return norm + (roots - 1) ** 2
