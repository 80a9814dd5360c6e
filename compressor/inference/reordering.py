"""Thadani and McKeown's ILP without its restriction to source order."""

from dataclasses import replace
from itertools import permutations

import mip
import numpy as np
from mip import xsum

from compressor.inference.ilp import Program
from compressor.inference.objective import evaluate
from compressor.problem import Problem, Solution


def trigrams_in_any_order(tokens: int) -> list[tuple[int, int, int]]:
    end = tokens + 1
    return [(i, j, k) for i, j, k in permutations(range(end + 1), 3) if end not in (i, j) and 0 not in (j, k)]


class ReorderingProgram(Program):
    """Reads the problem's trigram scores at every triple of positions, not only the rising ones."""

    name = "mip+reordering"

    def __init__(self, problem: Problem, *, backend: str = mip.CBC) -> None:
        super().__init__(problem, trigrams_in_any_order(len(problem)), backend)
        # Trigrams that share a bigram come together, which implies equation 6 for the outer positions.
        for bigram in permutations(self.x, 2):
            self.model += xsum(self.ending[bigram]) == xsum(self.starting[bigram])
        # Source order rules out cycles of trigrams. Here only the adjacency flow does.
        bigrams = [(i, j) for i, j in permutations(range(self.end), 2) if j > 0]
        for bigram, flow in self.add_flow(bigrams).items():
            self.model += flow <= len(self.x) * xsum(self.starting[bigram])  # equations 10 and 11

    def _read_solution(self) -> Solution | None:
        following = {(i, j): k for (i, j, k), y in self.y.items() if y.x > 0.5}
        path = list(min(following, default=()))
        while (bigram := tuple(path[-2:])) in following:
            path.append(following.pop(bigram))
        unordered = replace(self.problem, trigram_scores=np.zeros_like(self.problem.trigram_scores))
        solution = evaluate(unordered, self._kept(), self.name)
        if solution is None or sorted(path) != [0, *(np.flatnonzero(solution.keep) + 1), self.end]:
            return None

        def score_of(path: list[int]) -> float:
            return float(self.problem.trigram_scores[path[:-2], path[1:-1], path[2:]].sum())

        path = max(sorted(path), path, key=score_of)  # source order wins a tie
        order = tuple(position - 1 for position in path[1:-1])
        return replace(solution, score=solution.score + score_of(path), order=order)
