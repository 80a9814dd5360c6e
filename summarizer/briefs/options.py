"""Exact compressions of one sentence, for a brief."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from compressor.constraints import INTRODUCTION
from compressor.inference import Solver
from compressor.problem import Problem, on_grid, requires
from compressor.syntax import Sentence
from summarizer.briefs.cautions import LITTLE_RISK, cautions
from summarizer.briefs.selection import Option
from summarizer.briefs.story import CUT_COST, Story, cost_of_risk
from summarizer.discourse.afterthoughts import is_correction

SALIENCE_WEIGHT = 30.0  # against the spread of the compression model's own scores
PRICE = 0.05  # a word worth less is better left out
STEP = 0.95  # each compression is at most this share of the one before
FEWEST_WORDS = 5
MOST_OPTIONS = 12
_CONNECTIVE_COST = 10.0


class Candidate:
    """A sentence's problem with learned salience added, and with the antecedents that only it can give."""

    def __init__(
        self,
        story: Story,
        number: int,
        problem: Problem,
        others: Collection[int],
        solver: str,
        most_risk: float = LITTLE_RISK,
    ) -> None:
        """`others` are the sentences that may be in the brief with this one."""
        alone, joined = story.worth(number)
        bonus = alone - PRICE * problem.lengths
        sentence, risks = story.sources[number].sentence, problem.risks or {}
        # A brief has few of the later sentences, and its references say what those need.
        constraints = [row for row in problem.constraints if row.name != INTRODUCTION]
        constraints += cautions(story.sources[number], risks, most_risk)
        if number - 1 in others and is_correction(sentence.text, story.sources[number - 1].sentence.text):
            constraints += [requires("contrast", (), (at,)) for at in (0, 1)]
        # A head pays for the risk of a cut, and is paid back if the phrase stays.
        for top, risk in risks.items():
            cost = cost_of_risk(risk)
            bonus[sentence.tokens[top].head] -= cost
            bonus[top] += cost
        for reference in story.references(number):
            own = sorted(index for at, index in reference.antecedents if at == number)
            if reference.name == "connective" and not own:
                bonus[reference.token] -= _CONNECTIVE_COST
            is_alone = not any(at != number and at in others for at, _ in reference.antecedents)
            if is_alone and (reference.is_hard or own) and reference.token not in own:
                constraints.append(requires(reference.name, (reference.token,), own))
        scale, positions = SALIENCE_WEIGHT * _spread(problem, sentence), np.arange(1, len(problem) + 1)
        # With no judge, each token pays for a cut, and is paid back if the next one stays.
        cut_cost = CUT_COST if problem.risks is None else 0.0
        trigrams = problem.trigram_scores.copy()
        trigrams[:, positions, positions + 1] += on_grid(scale * (joined + cut_cost))
        problem = replace(
            problem,
            token_scores=problem.token_scores + on_grid(scale * (bonus - cut_cost)),
            trigram_scores=trigrams,
            constraints=tuple(constraints),
        )
        self._story, self._number, self._lengths, self._risks = story, number, problem.lengths, problem.risks
        self.constraints, self._solver = problem.constraints, Solver(problem, solver)

    def options(self, budget: int, *, fewest: int = FEWEST_WORDS) -> list[Option]:
        """The best compression within the budget, then ever shorter ones."""
        total = int(self._lengths.sum())
        most, fewest = min(budget, total), min(fewest, total)
        found: list[Option] = []
        while most >= fewest and len(found) < MOST_OPTIONS:
            solution = self._solver.within(fewest, most)
            if solution is None:
                break
            found.append(self._story.option(self._number, solution.keep, self._risks))
            most = int(STEP * min(most, found[-1].words))
        return found


def _spread(problem: Problem, sentence: Sentence) -> float:
    """How much the tokens' scores differ in the uncut sentence. Each model has a scale of its own."""
    at = np.arange(1, len(problem) + 1)
    scores = problem.token_scores + problem.trigram_scores[at - 1, at, at + 1]
    if problem.arc_scores is not None:
        scores = scores + problem.arc_scores[[token.head + 1 for token in sentence.tokens], at]
    finite = scores[np.isfinite(scores)]
    return (float(finite.std()) if len(finite) else 0.0) or 1.0
