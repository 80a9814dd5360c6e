"""Viterbi passes over states (previous token, token, length so far), within a node's windows."""

import numpy as np
from numba import njit

from compressor.inference.arrays import Scores


@njit(cache=True)
def forward(scores: Scores, gains: np.ndarray, low: np.ndarray, high: np.ndarray, values: np.ndarray) -> int:
    """Fill `values` with the best score up to each state. Returns the work done."""
    size = len(gains)
    before = np.empty(size, np.int64)
    work = size * size
    for j in range(size - 1):
        count = 0
        for i in range(j):
            if low[i, j] <= high[i, j]:
                before[count] = i
                count += 1
        for k in range(j + 1, size):
            step = scores.lengths[k]
            for length in range(low[j, k], high[j, k] + 1):
                values[j, k, length] = gains[k] if j == 0 else -np.inf
            for index in range(count if low[j, k] <= high[j, k] else 0):
                i = before[index]
                gain = scores.trigrams[i, j, k] + gains[k]
                first, last = max(low[j, k], low[i, j] + step), min(high[j, k], high[i, j] + step)
                for length in range(first, last + 1):
                    # Unsigned indices spare the check for negative ones.
                    here, there = np.uint64(length), np.uint64(length - step)
                    values[j, k, here] = max(values[j, k, here], values[i, j, there] + gain)
                work += 2 + max(0, last - first)
    return work


@njit(cache=True)
def best_path(
    scores: Scores, low: np.ndarray, high: np.ndarray, values: np.ndarray, keep: np.ndarray
) -> float:
    """Mark the best path's tokens in `keep`, after `forward`, and return its score."""
    k = len(keep) - 1
    total, j, length = -np.inf, 0, 0
    for last in range(1, k):
        for candidate in range(low[last, k], high[last, k] + 1):
            if values[last, k, candidate] > total:
                total, j, length = values[last, k, candidate], last, candidate
    keep[:] = False
    while j > 0:
        keep[j] = True
        length -= scores.lengths[k]
        best, previous = -np.inf, 0
        for i in range(j):
            if low[i, j] <= length <= high[i, j] and values[i, j, length] + scores.trigrams[i, j, k] > best:
                best, previous = values[i, j, length] + scores.trigrams[i, j, k], i
        j, k = previous, j
    return total


@njit(cache=True)
def prune(
    scores: Scores, gains: np.ndarray, low: np.ndarray, high: np.ndarray, values: np.ndarray, floor: float
) -> None:
    """After `forward`, shrink each window to the states whose max-marginal reaches `floor`."""
    size = len(gains)
    rest = np.empty_like(values)
    after = np.empty(size, np.int64)
    for j in range(size - 1, 0, -1):
        count = 0
        for k in range(j + 1, size):
            if low[j, k] <= high[j, k]:
                after[count] = k
                count += 1
        for i in range(j):
            if low[i, j] > high[i, j]:
                continue
            for length in range(low[i, j], high[i, j] + 1):
                rest[i, j, length] = 0.0 if j == size - 1 else -np.inf
            for index in range(count):
                k = after[index]
                step, gain = scores.lengths[k], scores.trigrams[i, j, k] + gains[k]
                for length in range(max(low[i, j], low[j, k] - step), min(high[i, j], high[j, k] - step) + 1):
                    here, there = np.uint64(length), np.uint64(length + step)
                    rest[i, j, here] = max(rest[i, j, here], rest[j, k, there] + gain)
            while low[i, j] <= high[i, j] and not values[i, j, low[i, j]] + rest[i, j, low[i, j]] > floor:
                low[i, j] += 1
            while low[i, j] <= high[i, j] and not values[i, j, high[i, j]] + rest[i, j, high[i, j]] > floor:
                high[i, j] -= 1
