"""MAP inference for a Markov logic network: the ILP gets ground formulas as its answers break them."""

import mip
import numpy as np
from mip.cbc import cbc_set_parameter

from compressor.inference.arrays import rows_of
from compressor.inference.ilp import TokenProgram
from compressor.problem import Problem


class CuttingPlaneProgram(TokenProgram):
    """For a problem with token scores and constraints alone."""

    name = "cutting-planes"

    def __init__(self, problem: Problem) -> None:
        if problem.arc_scores is not None or problem.trigram_scores.any():
            raise ValueError("cutting planes take no trigram or arc scores")
        super().__init__(problem, mip.CBC)
        # The programs are tiny, and CBC's own cuts and heuristics would take most of the time.
        self.model.cuts = self.model.clique = 0
        cbc_set_parameter(self.model.solver, "heur", "off")
        self.model += mip.xsum(self.x.values()) >= 1
        rows = rows_of(problem.constraints)
        self._limits, self._matrix = rows.limits, np.zeros((len(rows.limits), len(problem)))
        row_of_entry = np.repeat(np.arange(len(rows.limits)), np.diff(rows.starts))
        np.add.at(self._matrix, (row_of_entry, rows.positions - 1), rows.coefficients)
        self.is_added = np.zeros(len(rows.limits), np.bool_)

    def _run(self, most_nodes: int) -> mip.OptimizationStatus:
        while True:
            status = super()._run(most_nodes)
            if not (self.model.num_solutions and self._add_broken()):
                return status

    def _add_broken(self) -> bool:
        """Adds each broken formula, and those that share a token with it, which would break next."""
        is_broken = (self._matrix @ self._kept() > self._limits) & ~self.is_added
        is_near = self._matrix[:, self._matrix[is_broken].any(axis=0)].any(axis=1)
        for row in np.flatnonzero((is_broken | is_near) & ~self.is_added):
            self.add_constraint(self.problem.constraints[row])
            self.is_added[row] = True
        return bool(is_broken.any())
