"""Both solvers behind one interface."""

from dataclasses import replace

import numpy as np

from compressor.errors import SettingError, check_choice
from compressor.inference.arrays import Rows
from compressor.inference.search import Search
from compressor.problem import Problem, Solution

SOLVERS = ("auto", "mip")
CUTTING_PLANES = "cutting-planes"  # no setting: a Markov logic network asks for it

# Budgets count work, never seconds, so that a result is the same on any machine under any load.
SEARCH_BUDGET = 2e9  # lattice cells
_PRUNED_NODES = 200
_PRUNED_TRIGRAMS = 20_000  # past this the first linear relaxation alone outlasts the whole search
_FLOW_NODES = 100_000


class Solver:
    """Solves one problem, for its own range of lengths or for others."""

    def __init__(
        self, problem: Problem, name: str = "auto", *, budget: float = SEARCH_BUDGET, reorder: bool = False
    ) -> None:
        if name != CUTTING_PLANES:
            check_choice("solver", name, SOLVERS)
        if reorder and name != "mip":
            raise SettingError(f"solver is {name!r}, which cannot reorder; use mip")
        self.problem, self._name, self._budget, self._reorder = problem, name, budget, reorder
        self._search = Search(problem)

    def within(self, minimum: int, maximum: int) -> Solution | None:
        """The best solution with a length in this range, or None if there is none."""
        if not self._search.may_reach(minimum, maximum):
            return None
        problem = replace(self.problem, minimum=minimum, maximum=maximum)
        if self._name == "mip":
            from compressor.inference.ilp import FlowProgram
            from compressor.inference.reordering import ReorderingProgram

            return (ReorderingProgram if self._reorder else FlowProgram)(problem).solve(
                most_nodes=_FLOW_NODES
            )
        if self._name == CUTTING_PLANES:
            from compressor.inference.cutting_planes import CuttingPlaneProgram

            return CuttingPlaneProgram(problem).solve(most_nodes=_FLOW_NODES)
        found = self._search.run(minimum, maximum, self._budget)
        if found is None or found.proved:
            return found
        return self._hand_over(problem, found)

    def nearest(self) -> tuple[Solution, int] | None:
        """The best solution at the feasible length nearest to the problem's range, and how far off it is."""
        minimum, maximum = self.problem.minimum, self.problem.maximum
        for distance in range(max(minimum, int(self.problem.lengths.sum()) - maximum, 0) + 1):
            if (solution := self.within(minimum - distance, maximum + distance)) is not None:
                return solution, distance
        return None

    def _hand_over(self, problem: Problem, found: Solution) -> Solution:
        from compressor.inference.ilp import PrunedProgram, SolverFault

        bigrams = self._search.open_bigrams()
        path = [0, *(np.flatnonzero(found.keep) + 1), len(problem) + 1]
        bigrams[path[:-1], path[1:]] = True
        if bigrams.sum(axis=0) @ bigrams.sum(axis=1) > _PRUNED_TRIGRAMS:
            return found
        try:
            other = PrunedProgram(problem, bigrams).solve(most_nodes=_PRUNED_NODES)
        except SolverFault:
            return found  # still valid, and marked as unproved
        if other is None or other.score < found.score:
            return found
        return replace(other, gap=min(other.gap, found.score + found.gap - other.score))


def solve(
    problem: Problem, solver: str = "auto", *, budget: float = SEARCH_BUDGET, reorder: bool = False
) -> Solution | None:
    return Solver(problem, solver, budget=budget, reorder=reorder).within(problem.minimum, problem.maximum)


def approximate(problem: Problem, budget: float = 1) -> Solution | None:
    """The best solution that a short search finds. Training needs no proof."""
    return Search(problem).run(problem.minimum, problem.maximum, budget)


def is_feasible(problem: Problem, rows: Rows | None = None) -> bool:
    """With `rows`, under those in place of the problem's constraints."""
    search = Search(replace(problem, arc_scores=None), rows)
    return search.run(problem.minimum, problem.maximum, 1) is not None
