"""The steps of the fast judge between its matrix products, compiled: a sentence is too small for NumPy."""

import numpy as np
from numba import njit

HEADS, REACH, KINSHIPS = 4, 12, 5
EPSILON = 1e-5
_REORDERED = {"reassoc", "contract"}  # so that sums are vectorized


@njit(cache=True, fastmath=_REORDERED)
def surroundings(table: np.ndarray, scale: np.ndarray, traits: np.ndarray, heads: np.ndarray) -> np.ndarray:
    """For each position, the summed traits of itself, of the ones before and after it, and of its head."""
    size, width = len(traits), len(scale)
    own, found = np.zeros((size, width), np.float32), np.empty((size, 4, width), np.float32)
    for at in range(size):
        for trait in traits[at]:
            for unit in range(width):
                own[at, unit] += table[trait, unit]
    for at in range(size):
        for part, other in enumerate((at, (at - 1) % size, (at + 1) % size, heads[at])):
            for unit in range(width):
                found[at, part, unit] = own[other, unit] * scale[unit]
    return found.reshape(size, -1)


@njit(cache=True, fastmath=_REORDERED)
def normalized(rows: np.ndarray) -> np.ndarray:
    found, width = np.empty_like(rows), rows.shape[1]
    for at in range(len(rows)):
        squares = np.float32(0)
        for unit in range(width):
            squares += rows[at, unit] * rows[at, unit]
        factor = np.float32((squares / width + EPSILON) ** -0.5)
        for unit in range(width):
            found[at, unit] = rows[at, unit] * factor
    return found


@njit(cache=True)
def leanings(heads: np.ndarray, of_kinships: np.ndarray, of_distances: np.ndarray) -> np.ndarray:
    """[a, b, layer × head]: how much a heeds b for its distance, and for being a's head, child, sibling,
    grandparent or grandchild."""
    size, width = len(heads), of_kinships.shape[1]
    found = np.empty((size, size, width), np.float32)
    for a in range(size):
        for b in range(size):
            distance = min(max(b - a, -REACH), REACH) + REACH
            for unit in range(width):
                found[a, b, unit] = of_distances[distance, unit]
            above, other = heads[a], heads[b]
            for kind, holds in enumerate(
                (above == b, other == a, above == other, heads[above] == b, heads[other] == a)
            ):
                if holds:
                    for unit in range(width):
                        found[a, b, unit] += of_kinships[kind, unit]
    return found


@njit(cache=True)
def lean(scores: np.ndarray, added: np.ndarray, depth: int) -> np.ndarray:
    """Adds a layer's leanings to [head, a, b], and lowers each row so that its greatest score is 0."""
    size = scores.shape[1]
    for head in range(HEADS):
        for a in range(size):
            greatest = np.float32(-np.inf)
            for b in range(size):
                scores[head, a, b] += added[a, b, depth * HEADS + head]
                greatest = max(greatest, scores[head, a, b])
            for b in range(size):
                scores[head, a, b] -= greatest
    return scores


@njit(cache=True)
def views(states: np.ndarray, heads: np.ndarray, cuts: np.ndarray) -> np.ndarray:
    """As `neural.views_of` gives them. A cut is its top, first and last position."""
    found = np.zeros((len(cuts), 7, states.shape[1]), np.float32)
    for row in range(len(cuts)):
        top, first, last = cuts[row]
        for unit in range(states.shape[1]):
            for part, at in enumerate((top, heads[top], first, last, first - 1, last + 1)):
                found[row, part, unit] = states[at, unit]
            for at in range(first, last + 1):
                found[row, 6, unit] += states[at, unit] / (last - first + 1)
    return found.reshape(len(cuts), -1)
