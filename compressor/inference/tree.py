"""The best dependency tree over the kept tokens, by the Chu-Liu-Edmonds algorithm."""

import numpy as np
from numba import njit

# Charged for each arc from the root, so that the best tree has one such arc if it can.
_ROOT_TOLL = 2.0**30


@njit(cache=True)
def find_cycle(heads: np.ndarray, cycle: np.ndarray) -> bool:
    """Mark the members of one cycle, if there is any. A position with a negative head is not in play."""
    visitor = np.zeros(len(heads), np.int64)
    cycle[:] = False
    for first in range(1, len(heads)):
        at = first
        while at > 0 and visitor[at] == 0:
            visitor[at] = first
            at = heads[at]
        if at > 0 and visitor[at] == first:
            while not cycle[at]:
                cycle[at] = True
                at = heads[at]
            return True
    return False


@njit(cache=True)
def best_tree(arcs: np.ndarray, keep: np.ndarray, heads: np.ndarray) -> float:
    """Fill `heads` and return their score, or -inf where the allowed arcs make no tree with one root."""
    size = len(arcs)
    scores = arcs.copy()
    group = np.full(size, -1)  # the contracted node that each position is in, named by a member
    group[0] = 0
    for m in range(1, size):
        scores[0, m] -= _ROOT_TOLL
        if keep[m]:
            group[m] = m
    groups = np.empty((size, size), np.int64)
    sources, targets = np.empty((size, size), np.int64), np.empty((size, size), np.int64)
    best, parent, cycle = np.empty(size), np.empty(size, np.int64), np.empty(size, np.bool_)

    level = 0
    while True:
        groups[level] = group
        best[:], parent[:] = -np.inf, -1
        for m in range(1, size):
            for h in range(size if keep[m] else 0):
                if group[h] >= 0 and group[h] != group[m] and scores[h, m] > best[group[m]]:
                    best[group[m]], parent[group[m]] = scores[h, m], group[h]
                    sources[level, group[m]], targets[level, group[m]] = h, m
        for m in range(1, size):
            if keep[m] and parent[group[m]] < 0:
                return -np.inf
        if not find_cycle(parent, cycle):
            break
        merged = np.argmax(cycle)
        for m in range(1, size):
            if keep[m] and cycle[group[m]]:
                for h in range(size):
                    scores[h, m] -= best[group[m]]
                group[m] = merged
        level += 1

    # Undo the contractions: a group takes its own best arc unless an outer one already enters it.
    heads[:] = -1
    for undone in range(level, -1, -1):
        entered = np.zeros(size, np.bool_)
        for m in range(1, size):
            if heads[m] >= 0:
                entered[groups[undone, m]] = True
        for m in range(1, size):
            if groups[undone, m] == m and not entered[m]:
                heads[targets[undone, m]] = sources[undone, m]

    total, roots = 0.0, 0
    for m in range(1, size):
        if keep[m]:
            total += arcs[heads[m], m]
            roots += heads[m] == 0
    return total if roots == 1 else -np.inf
