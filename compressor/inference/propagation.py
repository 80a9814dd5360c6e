"""Rules out, by logic alone, the tokens and bigrams that no feasible solution can hold.

A search node gives each bigram (j, k) a window, `low` to `high`, for the output's length up to and
including k. An empty window closes the bigram.
"""

import numpy as np
from numba import njit

from compressor.inference.arrays import DROPPED, FREE, KEPT, Rows

_FAR = 1 << 20


@njit(cache=True, inline="always")
def _slack(rows: Rows, row: int, fixed: np.ndarray) -> int:
    """The room that a row has left if its free tokens all go its way."""
    slack = rows.limits[row]
    for entry in range(rows.starts[row], rows.starts[row + 1]):
        state, coefficient = fixed[rows.positions[entry]], rows.coefficients[entry]
        if state == KEPT or (state == FREE and coefficient < 0):
            slack -= coefficient
    return slack


@njit(cache=True)
def propagate(rows: Rows, fixed: np.ndarray) -> bool:
    """Fix what the hard constraints leave no choice about. False if they cannot hold."""
    changed = True
    while changed:
        changed = False
        for row in range(len(rows.limits)):
            if rows.penalties[row] < np.inf:
                continue
            slack = _slack(rows, row, fixed)
            if slack < 0:
                return False
            for entry in range(rows.starts[row], rows.starts[row + 1]):
                if fixed[rows.positions[entry]] == FREE and abs(rows.coefficients[entry]) > slack:
                    fixed[rows.positions[entry]] = DROPPED if rows.coefficients[entry] > 0 else KEPT
                    changed = True
    return True


@njit(cache=True)
def _implications(rows: Rows, base: np.ndarray) -> np.ndarray:
    """Row j is `base` propagated with j kept, or all DROPPED if j cannot stay.

    Only the rows of a token that has just been fixed are looked at again.
    """
    size = len(base)
    first_use, next_use = np.full(size, -1), np.empty(len(rows.positions), np.int64)
    row_of = np.empty_like(next_use)
    for row in range(len(rows.limits)):
        for entry in range(rows.starts[row], rows.starts[row + 1] if rows.penalties[row] == np.inf else 0):
            position = rows.positions[entry]
            row_of[entry], next_use[entry], first_use[position] = row, first_use[position], entry

    implied, pending = np.empty((size, size), np.int8), np.empty(size, np.int64)
    for j in range(size):
        fixed = implied[j]
        fixed[:] = base
        fixed[j], pending[0] = KEPT, j
        waiting, holds = int(base[j] == FREE), base[j] != DROPPED
        while waiting and holds:
            waiting -= 1
            use = first_use[pending[waiting]]
            while use >= 0 and holds:
                row, use = row_of[use], next_use[use]
                slack = _slack(rows, row, fixed)
                holds = slack >= 0
                for entry in range(rows.starts[row], rows.starts[row + 1]):
                    position, coefficient = rows.positions[entry], rows.coefficients[entry]
                    if fixed[position] == FREE and abs(coefficient) > slack:
                        fixed[position], pending[waiting] = DROPPED if coefficient > 0 else KEPT, position
                        waiting += 1
        if not holds:
            fixed[:] = DROPPED
    return implied


@njit(cache=True)
def possible_bigrams(rows: Rows, size: int) -> np.ndarray:
    """Whether k can follow j, judging by what keeping each of them implies.

    On a projective tree this alone enforces most constraints between a head and its dependents.
    """
    possible = np.zeros((size, size), np.bool_)
    base = np.full(size, FREE, np.int8)
    base[0] = base[-1] = KEPT
    if not propagate(rows, base):
        return possible
    implied = _implications(rows, base)
    for k in range(1, size):
        for j in range(k - 1, -1, -1):
            possible[j, k] = implied[k, j] != DROPPED and implied[j, k] != DROPPED
            if implied[k, j] == KEPT:
                break
    for j in range(size - 1):
        for k in range(j + 1, size):
            if implied[j, k] == KEPT:
                possible[j, k + 1 :] = False
                break
    possible[0, size - 1] = False
    return possible


@njit(cache=True)
def reachable_lengths(possible: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """For each length, whether some path of possible bigrams has it."""
    reached = np.zeros((len(lengths), lengths.sum() + 1), np.bool_)
    reached[0, 0] = True
    for k in range(1, len(lengths)):
        for j in range(k):
            for length in range(lengths[k], reached.shape[1] if possible[j, k] else 0):
                reached[k, length] |= reached[j, length - lengths[k]]
    return reached[-1]


@njit(cache=True)
def _narrow_windows(lengths: np.ndarray, fixed: np.ndarray, low: np.ndarray, high: np.ndarray) -> None:
    size = len(fixed)
    least, most = np.full(size, _FAR), np.full(size, -_FAR)
    least[0] = most[0] = 0
    for k in range(1, size):
        closed = fixed[k] == DROPPED
        for j in range(k - 1, -1, -1):
            low[j, k] = max(low[j, k], least[j] + lengths[k])
            high[j, k] = -1 if closed else min(high[j, k], most[j] + lengths[k])
            if low[j, k] <= high[j, k]:
                least[k], most[k] = min(least[k], low[j, k]), max(most[k], high[j, k])
            closed |= fixed[j] == KEPT
    for j in range(size - 2, 0, -1):
        first, last = _FAR, -_FAR
        for k in range(j + 1, size):
            if low[j, k] <= high[j, k]:
                first, last = min(first, low[j, k] - lengths[k]), max(last, high[j, k] - lengths[k])
        for i in range(j):
            low[i, j], high[i, j] = max(low[i, j], first), min(high[i, j], last)


@njit(cache=True)
def narrow(rows: Rows, lengths: np.ndarray, fixed: np.ndarray, low: np.ndarray, high: np.ndarray) -> bool:
    """Let constraints and windows tighten each other until nothing changes. False if no solution is left."""
    size = len(fixed)
    changed = True
    while changed:
        if not propagate(rows, fixed):
            return False
        _narrow_windows(lengths, fixed, low, high)
        changed, furthest = False, 0
        for j in range(size - 1):
            skipped, used = furthest > j, False
            for k in range(j + 1, size):
                if low[j, k] <= high[j, k]:
                    furthest, used = max(furthest, k), True
            if not used and (not skipped or fixed[j] == KEPT):
                return False
            if fixed[j] == FREE and not (used and skipped):
                fixed[j], changed = KEPT if used else DROPPED, True
    return True
