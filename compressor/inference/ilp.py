"""The problem as an integer linear program, through python-mip. Equations are Thadani and McKeown's."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

import mip
import numpy as np
from mip import xsum

from compressor.inference.objective import evaluate
from compressor.problem import GRID, Constraint, Problem, Solution

_NO_SOLUTION = (mip.OptimizationStatus.INFEASIBLE, mip.OptimizationStatus.INT_INFEASIBLE)


class SolverFault(RuntimeError):
    """The ILP solver gave no answer, or one that does not check out."""


class TokenProgram:
    """A variable for each token, the length's bounds, and the solving that every program shares."""

    name = "mip"

    def __init__(self, problem: Problem, backend: str) -> None:
        self.problem, self.end = problem, len(problem) + 1
        # It minimizes the negated score. When CBC maximizes a model for a second time, the earlier answer
        # becomes a cutoff of the wrong sign, and a worse solution is called optimal.
        self.model = mip.Model(sense=mip.MINIMIZE, solver_name=backend)
        self.model.verbose, self.model.threads = 0, 1
        self.model.preprocess = 0  # with it, CBC can call a fractional solution optimal
        self.model.max_mip_gap, self.model.max_mip_gap_abs = 0.0, GRID / 4
        self.x = {j: self._binary() for j in range(1, self.end)}
        self.terms = [float(problem.token_scores[j - 1]) * x for j, x in self.x.items()]
        length = xsum(int(problem.lengths[j - 1]) * x for j, x in self.x.items())
        self._at_most(-1 * length, -problem.minimum)  # equation 13
        self._at_most(length, problem.maximum)  # equation 14

    def solve(self, *, most_nodes: int, break_ties: bool = True) -> Solution | None:
        """None is a proof that no solution exists. Breaking ties costs at least one more solve."""
        best = self._optimize(most_nodes)
        while best is not None and best.proved and break_ties and not all(best.keep):
            self._ask_for_tie_winner(best)
            rival = self._optimize(most_nodes)
            if rival is None or rival.score < best.score:
                break
            best = replace(rival, proved=True, gap=0.0)
        return best

    def _optimize(self, most_nodes: int) -> Solution | None:
        status = self._run(most_nodes)
        if status in _NO_SOLUTION:
            return None
        if not self.model.num_solutions:
            raise SolverFault(f"{self.model.solver_name} stopped without a solution: {status.name}")
        solution = self._read_solution()
        claimed = -self.model.objective_value
        if solution is None or solution.score < claimed - 1e-4 * (1 + abs(claimed)):
            raise SolverFault(f"{self.model.solver_name} returned a solution that breaks the program")
        if status == mip.OptimizationStatus.OPTIMAL:
            return solution
        return replace(solution, proved=False, gap=max(0.0, -self.model.objective_bound - solution.score))

    def _run(self, most_nodes: int) -> mip.OptimizationStatus:
        self.model.objective = mip.minimize(-1 * xsum(self.terms))
        return self.model.optimize(max_nodes=most_nodes)

    def _read_solution(self) -> Solution | None:
        """The solver's answer, checked and scored anew."""
        return evaluate(self.problem, self._kept(), self.name)

    def _kept(self) -> list[bool]:
        return [x.x > 0.5 for x in self.x.values()]

    def _ask_for_tie_winner(self, best: Solution) -> None:
        """From now on, keep some token that `best` drops, and all that it keeps before that one."""
        first = {j: self._binary() for j in self.x if not best.keep[j - 1]}
        self.model += xsum(first.values()) == 1
        for j, x in self.x.items():
            self.model += x >= (first[j] if j in first else xsum(v for k, v in first.items() if k > j))

    def add_constraint(self, constraint: Constraint) -> None:
        _, tokens, coefficients, limit, penalty = constraint
        total = xsum(c * self.x[t + 1] for t, c in zip(tokens, coefficients, strict=True))
        if penalty is not None:
            broken = self._binary()
            self.terms.append(-round(penalty / GRID) * GRID * broken)
            total -= max(1, sum(c for c in coefficients if c > 0) - limit) * broken
        self._at_most(total, limit)

    def _at_most(self, total: mip.LinExpr, limit: int) -> None:
        # python-mip drops a row that has no variable, even a false one.
        self.model += total + self.model.add_var() <= limit if not total.expr else total <= limit

    def _binary(self) -> mip.Var:
        return self.model.add_var(var_type=mip.BINARY)


class Program(TokenProgram):
    """Adds trigram and arc variables. A subclass says how trigrams form a sentence."""

    def __init__(self, problem: Problem, trigrams: Iterable[tuple[int, int, int]], backend: str) -> None:
        super().__init__(problem, backend)
        self.y = {trigram: self._binary() for trigram in trigrams}
        self.terms += [float(problem.trigram_scores[trigram]) * y for trigram, y in self.y.items()]
        self.starting, self.ending, self.around = defaultdict(list), defaultdict(list), defaultdict(list)
        for (i, j, k), y in self.y.items():
            self.starting[i, j].append(y)
            self.ending[j, k].append(y)
            self.around[j].append(y)

        self.model += xsum(y for (i, _, _), y in self.y.items() if i == 0) == 1  # equation 3
        self.model += xsum(y for (_, _, k), y in self.y.items() if k == self.end) == 1  # equation 4
        for j, x in self.x.items():
            self.model += xsum(self.around[j]) == x  # equation 6, middle position
        self.z = {} if problem.arc_scores is None else self._add_tree(problem.arc_scores)
        for constraint in problem.constraints:
            self.add_constraint(constraint)

    def _add_tree(self, scores: np.ndarray) -> dict[tuple[int, int], mip.Var]:
        z = {(h, m): self._binary() for h, m in np.argwhere(scores > -np.inf).tolist() if 0 < m != h}
        self.terms += [float(scores[arc]) * variable for arc, variable in z.items()]
        for m, x in self.x.items():
            self.model += xsum(z[h, m] for h in range(self.end) if (h, m) in z) == x  # equation 7
        roots = xsum(variable for (h, _), variable in z.items() if h == 0)
        self._at_most(roots, 1)  # equation 5; the flow needs at least one
        for arc, flow in self.add_flow(z).items():
            self.model += flow <= len(self.x) * z[arc]  # equation 12
        return z

    def add_flow(self, edges: Iterable[tuple[int, int]]) -> dict[tuple[int, int], mip.Var]:
        """Equations 8 and 9: each kept token consumes one unit of a commodity that comes from position 0."""
        flows = {edge: self.model.add_var() for edge in edges}
        balance = defaultdict(list)
        for (source, target), flow in flows.items():
            balance[target].append(flow)
            balance[source].append(-1 * flow)
        for j, x in self.x.items():
            self.model += xsum(balance[j]) == x
        return flows


class FlowProgram(Program):
    """The paper's formulation, with trigrams in source order."""

    def __init__(self, problem: Problem, *, backend: str = mip.CBC) -> None:
        super().__init__(problem, combinations(range(len(problem) + 2), 3), backend)
        # Equation 6 for the outer positions. The output's first token ends no trigram, its last starts none.
        for j, x in self.x.items():
            as_last = [y for i in range(1, j) for y in self.ending[i, j]]
            as_first = [y for k in range(j + 1, self.end) for y in self.starting[j, k]]
            self.model += xsum(as_last + self.starting[0, j]) == x
            self.model += xsum(as_first + self.ending[j, self.end]) == x
        for (i, j), flow in self.add_flow(combinations(range(self.end), 2)).items():
            self.model += flow <= len(self.x) * xsum(self.starting[i, j])  # equation 10
            if i > 0:
                self.model += flow <= len(self.x) * xsum(self.ending[i, j])  # equation 11


class PrunedProgram(Program):
    """A tighter formulation over the bigrams that the search left open: trigrams are a path through them."""

    name = "search+mip"

    def __init__(self, problem: Problem, bigrams: np.ndarray, *, backend: str = mip.CBC) -> None:
        trigrams = np.argwhere(bigrams[:, :, None] & bigrams[None, :, :]).tolist()
        super().__init__(problem, ((i, j, k) for i, j, k in trigrams), backend)
        for j, k in np.argwhere(bigrams).tolist():
            if j > 0 and k < self.end and (self.ending[j, k] or self.starting[j, k]):
                self.model += xsum(self.ending[j, k]) == xsum(self.starting[j, k])
        for (h, _), z in self.z.items():
            if h > 0:
                self.model += z <= self.x[h]
