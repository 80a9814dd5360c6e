"""The best tree without crossing arcs, by Eisner's algorithm."""

import numpy as np
from numba import njit


@njit(cache=True)
def best_heads(scores: np.ndarray) -> np.ndarray:
    """`scores` is [dependent, head]. There is one root, and it is its own head."""
    size = len(scores)
    # [head, end]: the span from a head to its last dependent's end, or (open) to that dependent itself.
    closed, opened = np.zeros((size, size)), np.zeros((size, size))
    closed_at, opened_at = np.zeros((size, size), np.int64), np.zeros((size, size), np.int64)
    for width in range(1, size):
        for left in range(size - width):
            right, best, split = left + width, -np.inf, left
            for at in range(left, right):
                if closed[left, at] + closed[right, at + 1] > best:
                    best, split = closed[left, at] + closed[right, at + 1], at
            opened[left, right], opened[right, left] = best + scores[right, left], best + scores[left, right]
            opened_at[left, right] = split
            for head, end, first in ((left, right, left + 1), (right, left, left)):
                best, split = -np.inf, first
                for at in range(first, first + width):
                    if opened[head, at] + closed[at, end] > best:
                        best, split = opened[head, at] + closed[at, end], at
                closed[head, end], closed_at[head, end] = best, split

    root = int(np.argmax(closed[:, 0] + closed[:, -1] + np.diag(scores)))
    heads = np.full(size, root)
    pending = [(root, 0), (root, size - 1)]
    while pending:
        head, end = pending.pop()
        if head != end:
            dependent = closed_at[head, end]
            heads[dependent] = head
            left, right = min(head, dependent), max(head, dependent)
            split = opened_at[left, right]
            pending.extend([(dependent, end), (left, split), (right, split + 1)])
    return heads
