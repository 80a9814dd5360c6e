"""Best-first branch and bound on tokens."""

import heapq
from dataclasses import replace
from itertools import count

import numpy as np

from compressor.inference.arrays import DROPPED, FREE, KEPT, Rows, rows_of, scores_of
from compressor.inference.bounding import TOLERANCE, Incumbent, Node, bound_node, is_beaten
from compressor.inference.dual import Cuts, Prices
from compressor.inference.objective import evaluate_arrays
from compressor.inference.propagation import possible_bigrams, reachable_lengths
from compressor.problem import GRID, Problem, Solution

_ROOT_STEPS = 30
_BRANCH_STEPS = 12
_MOST_CUTS = 96
_WORK_PER_NODE = 50_000  # a node's overhead, in lattice cells


class Search:
    """One problem, prepared so that it can be solved for any range of lengths."""

    def __init__(self, problem: Problem, rows: Rows | None = None) -> None:
        """With `rows`, those take the place of the problem's constraints."""
        self.problem = problem
        self._scores, self._rows = scores_of(problem), rows or rows_of(problem.constraints)
        self._possible = possible_bigrams(self._rows, len(problem) + 2)
        self._reachable = reachable_lengths(self._possible, self._scores.lengths)
        self._open: list[tuple[float, int, Node]] = []

    def may_reach(self, minimum: int, maximum: int) -> bool:
        """False only if no solution has a length in this range."""
        return maximum >= 0 and bool(self._reachable[max(0, minimum) : maximum + 1].any())

    def run(self, minimum: int, maximum: int, budget: float) -> Solution | None:
        """The best solution found within the budget; None is a proof that there is none.

        The search goes on past its budget for as long as it has no solution at all.
        """
        self._open = []
        if not self.may_reach(minimum, maximum):
            return None
        minimum, maximum = max(0, minimum), min(maximum, len(self._reachable) - 1)
        size = len(self.problem) + 2
        cuts = Cuts(np.zeros((_MOST_CUTS, size - 1), np.bool_), np.zeros(_MOST_CUTS, np.int64))
        best = Incumbent(np.zeros(size, np.bool_), np.full(1, -np.inf))
        values = np.empty((size, size, maximum + 1))
        newest_first = count(-1, -1)

        self._open.append((-np.inf, 0, self._root(minimum, maximum)))
        while self._open and (budget > 0 or best.score[0] == -np.inf):
            key, order, node = heapq.heappop(self._open)
            if order and is_beaten(-key, node.fixed, best):
                continue
            steps = _BRANCH_STEPS if order else _ROOT_STEPS
            bound, position, work = bound_node(self._scores, self._rows, cuts, node, best, values, steps)
            budget -= work + _WORK_PER_NODE
            if position:
                key = max(key, -((bound + TOLERANCE) // GRID) * GRID)
                for child, choice in ((_copy(node), DROPPED), (node, KEPT)):
                    child.fixed[position] = choice
                    heapq.heappush(self._open, (key, next(newest_first), child))

        self._open = [entry for entry in self._open if not is_beaten(-entry[0], entry[2].fixed, best)]
        problem = replace(self.problem, minimum=minimum, maximum=maximum)
        solution = evaluate_arrays(problem, self._scores, self._rows, best.keep[1:-1].tolist(), "search")
        if solution is None or not self._open:
            return solution
        return replace(solution, proved=False, gap=-min(entry[0] for entry in self._open) - solution.score)

    def open_bigrams(self) -> np.ndarray:
        """After an unproved run, the bigrams that a better solution could still use."""
        return np.any([node.low <= node.high for _, _, node in self._open], axis=0)

    def _root(self, minimum: int, maximum: int) -> Node:
        fixed = np.full(len(self._possible), FREE, np.int8)
        fixed[0] = fixed[-1] = KEPT
        low = np.zeros(self._possible.shape, np.int32)
        low[:, -1] = minimum
        high = np.where(self._possible, np.int32(maximum), np.int32(-1))
        prices = Prices(
            np.zeros(self._scores.arcs.shape), np.zeros(len(self._rows.limits)), np.zeros(_MOST_CUTS)
        )
        return Node(fixed, low, high, prices)


def _copy(node: Node) -> Node:
    return Node(node.fixed.copy(), node.low.copy(), node.high.copy(), Prices(*map(np.copy, node.prices)))
