"""Describes each pair of positions with small numbers: how they are related, and what lies between them.

Stored models depend on these numbers: add attributes freely, but never change one.
"""

import numpy as np
from numba import njit

PAIR_ATTRIBUTES = ("", "adjacent", "distance", "kin", "cut", "cut_top", "via")
_ADJACENT, _DISTANCE, _KIN, _CUT, _CUT_TOP, _VIA = range(1, 7)
KINSHIPS = ("unrelated", "head", "grandparent", "ancestor", "dependent", "descendant", "sibling")


@njit(cache=True)
def describe_pairs(heads: np.ndarray, relations: np.ndarray, is_mark: np.ndarray) -> np.ndarray:
    """The values of `PAIR_ATTRIBUTES` for (a, b). All arrays are by position; the root's head is 0."""
    size = len(heads)
    found = np.zeros((len(PAIR_ATTRIBUTES), size, size), np.int64)
    depths = np.zeros(size, np.int64)
    first, last = np.arange(size), np.arange(size)  # the span of each token's dependents, punctuation aside
    for b in range(1, size - 1):
        for a in range(1, size - 1):
            found[_KIN, a, b] = 6 if heads[a] == heads[b] else 0
    for b in range(1, size - 1):
        below = b
        while below > 0:
            a = heads[below]
            depths[b] += 1
            found[_KIN, a, b], found[_KIN, b, a] = min(depths[b], 3), 3 + min(depths[b], 2)
            found[_VIA, a, b] = relations[below] + min(depths[b], 3)
            if not is_mark[b]:
                first[a], last[a] = min(first[a], b), max(last[a], b)
            below = a

    for a in range(size - 1):
        top, pieces, leftmost, rightmost = 0, 0, size, 0
        for b in range(a + 1, size):
            found[_ADJACENT, a, b] = found[_ADJACENT, b, a] = b == a + 1
            found[_DISTANCE, a, b] = 1 + int(np.log2(b - a) * 1.5)
            found[_DISTANCE, b, a] = -found[_DISTANCE, a, b]
            # Deleting a + 1 .. b - 1 removes this many phrases, and may orphan words on either side.
            orphans = int(leftmost <= a) + 2 * int(rightmost >= b)
            found[_CUT, a, b] = 1 + 4 * min(pieces, 3) + orphans if b > a + 1 else 0
            found[_CUT_TOP, a, b] = (relations[top] + orphans if top else 1) if b > a + 1 else 0
            if b < size - 1 and not is_mark[b]:
                top = b if top == 0 or depths[b] < depths[top] else top
                leftmost, rightmost = min(leftmost, first[b]), max(rightmost, last[b])
                pieces += not a < heads[b] < b or is_mark[heads[b]]
                for inner in range(a + 1, b):
                    pieces -= heads[inner] == b and not is_mark[inner]
    return found
