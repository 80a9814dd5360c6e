"""Exact inference: from a problem to its best solution."""

from compressor.inference.objective import evaluate
from compressor.inference.solvers import SOLVERS, Solver, approximate, is_feasible, solve

__all__ = ["SOLVERS", "Solver", "approximate", "evaluate", "is_feasible", "solve"]
