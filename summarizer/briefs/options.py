"""Several exact compressions of one sentence, from long to short."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from compressor.inference import Solver
from compressor.problem import Problem, on_grid, requires
from compressor.syntax import Sentence
from summarizer.briefs.selection import Option
from summarizer.briefs.story import Story

SALIENCE_WEIGHT = 4.0
PRICE = 0.2  # a word worth less is better left out
STEP = 0.85  # each compression is at most this share of the one before
FEWEST_WORDS = 6
MOST_OPTIONS = 5
_CONNECTIVE_COST = 10.0


def options_for(
    story: Story, number: int, problem: Problem, *, others: Collection[int], budget: int, solver: str
) -> list[Option]:
    """`others` are the sentences that may come before this one in the brief."""
    problem = _for_brief(story, number, problem, others)
    whole = (True,) * len(problem)
    keeps = [*_compressions(problem, budget, solver)]
    has_connective = any(reference.name == "connective" for reference in story.references(number))
    if problem.lengths.sum() <= budget and whole not in keeps and not (has_connective and keeps):
        keeps.insert(0, whole)
    return [story.option(number, keep) for keep in keeps]


def _compressions(problem: Problem, budget: int, solver: str) -> Iterator[tuple[bool, ...]]:
    search, total = Solver(problem, solver), int(problem.lengths.sum())
    most, fewest = min(budget, total), max(1, min(FEWEST_WORDS, budget // 3))
    for _ in range(MOST_OPTIONS):
        solution = search.within(fewest, most) if most >= fewest else None
        if solution is None:
            return
        yield solution.keep
        most = int(STEP * problem.lengths[list(solution.keep)].sum())


def _for_brief(story: Story, number: int, problem: Problem, others: Collection[int]) -> Problem:
    """The summary's problem, with learned salience, and with antecedents that only this sentence can give."""
    bonus = story.worth[number] - PRICE * problem.lengths
    constraints = []
    for reference in story.references(number):
        own = sorted(index for at, index in reference.antecedents if at == number)
        if reference.name == "connective" and not own:
            bonus[reference.token] -= _CONNECTIVE_COST
        if reference.is_hard and not any(at != number and at in others for at, _ in reference.antecedents):
            constraints.append(requires(reference.name, (reference.token,), own))
    scale = SALIENCE_WEIGHT * _spread(problem, story.sources[number].sentence)
    return replace(
        problem,
        token_scores=problem.token_scores + on_grid(scale * bonus),
        constraints=(*problem.constraints, *constraints),
    )


def _spread(problem: Problem, sentence: Sentence) -> float:
    """How much the tokens' scores differ in the uncut sentence. Each model has a scale of its own."""
    at = np.arange(1, len(problem) + 1)
    scores = problem.token_scores + problem.trigram_scores[at - 1, at, at + 1]
    if problem.arc_scores is not None:
        scores = scores + problem.arc_scores[[token.head + 1 for token in sentence.tokens], at]
    finite = scores[np.isfinite(scores)]
    return (float(finite.std()) if len(finite) else 0.0) or 1.0
