"""Says which constraint decided a token, or forced the rate rule to give way."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from compressor.inference import is_feasible
from compressor.problem import Constraint, Problem
from compressor.syntax import Sentence

SCORE = "score"


def token_reasons(sentence: Sentence, constraints: Sequence[Constraint], keep: Sequence[bool]) -> list[str]:
    """For each token, the last constraint that would break if that token alone went the other way.

    A phrase is decided at its head, so a word is never explained by its own dependents or punctuation.
    """
    reasons = [SCORE] * len(keep)
    is_mark = [token.upos == "PUNCT" for token in sentence.tokens]
    for constraint in constraints:
        if constraint.penalty is not None:
            continue
        slack = -constraint.excess(keep)
        for token, coefficient in zip(constraint.tokens, constraint.coefficients, strict=True):
            if (-coefficient if keep[token] else coefficient) <= slack:
                continue
            others = [other for other in constraint.tokens if other != token]
            is_own = all(token in sentence.ancestors[other] for other in others)
            if not others or is_mark[token] or not (is_own or any(is_mark[other] for other in others)):
                reasons[token] = constraint.name
    return reasons


def forcing_constraint(problem: Problem) -> str:
    """The first constraint that, with those before it, leaves no output within the problem's lengths."""
    names = list(dict.fromkeys(row.name for row in problem.constraints if row.penalty is None))

    def is_infeasible(count: int) -> bool:
        chosen = set(names[:count])
        constraints = tuple(row for row in problem.constraints if row.name in chosen)
        return not is_feasible(replace(problem, constraints=constraints))

    count = bisect_left(range(len(names)), True, key=is_infeasible)
    return names[count - 1] if count else "sentence-length"
