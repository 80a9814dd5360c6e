"""Says which constraint decided a token, or forced the rate rule to give way."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, chain

import numpy as np

from compressor.inference import is_feasible
from compressor.inference.arrays import Rows, by_position, rows_of
from compressor.inference.propagation import possible_bigrams, reachable_lengths
from compressor.problem import Constraint, Problem
from compressor.syntax import Sentence
from compressor.types import SCORE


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
            if is_mark[token] or _explains(sentence, constraint, token):
                reasons[token] = constraint.name
    return reasons


def _explains(sentence: Sentence, constraint: Constraint, word: int) -> bool:
    # What was said could stand without "police said", so it is no mere dependent.
    reaches_outside = len(constraint.tokens) == 1 or constraint.name == "attribution"
    for other in constraint.tokens:
        if other != word:
            if sentence.tokens[other].upos == "PUNCT":
                return False
            reaches_outside |= word not in sentence.ancestors[other]
    return reaches_outside


def forcing_constraint(problem: Problem) -> str:
    """The first constraint that, with those before it, leaves no output within the problem's lengths."""
    by_name: dict[str, list[Constraint]] = {}
    for constraint in problem.constraints:
        if constraint.penalty is None:
            by_name.setdefault(constraint.name, []).append(constraint)
    ordered = tuple(chain.from_iterable(by_name.values()))
    ends = list(accumulate(map(len, by_name.values()), initial=0))
    rows, lengths = rows_of(ordered), by_position(problem.lengths, np.int64)

    def first(end: int) -> Rows:
        return Rows(rows.starts, rows.positions, rows.coefficients, rows.limits[:end], rows.penalties)

    def is_unreachable(end: int) -> bool:
        reachable = reachable_lengths(possible_bigrams(first(end), len(lengths)), lengths)
        return not reachable[problem.minimum : problem.maximum + 1].any()

    def is_infeasible(end: int) -> bool:
        return not is_feasible(problem, first(end))

    # Propagation is quick and nearly always enough; a search makes sure.
    count = bisect_left(ends, True, hi=len(by_name), key=is_unreachable)
    if count and is_infeasible(ends[count - 1]):
        count = bisect_left(ends, True, hi=count - 1, key=is_infeasible)
    return list(by_name)[count - 1] if count else "sentence-length"
