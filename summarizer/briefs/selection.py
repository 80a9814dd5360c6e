"""Chooses at most one compression of each sentence, by branch and bound. Sets are the bits of integers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

REPETITION = 0.3  # the share of a concept's value that saying it again costs
_MOST_STEPS = 200_000  # work, not seconds, so that a brief is the same on any machine


class Need(NamedTuple):
    """One of these tokens must be in an earlier sentence of the brief, or the cost is paid."""

    tokens: int
    is_adjacent: bool
    cost: float  # infinite for a hard need


@dataclass(frozen=True, kw_only=True)
class Option:
    """One compression of one sentence."""

    sentence: int
    keep: tuple[bool, ...]
    words: int
    tokens: int  # those kept, numbered through the document
    concepts: int
    value: float  # were it alone, with every need met
    needs: tuple[Need, ...] = ()


def gain(option: Option, before: Sequence[Option], values: Sequence[float]) -> float:
    """What an option adds to the brief so far. `values` has one for each concept."""
    tokens = concepts = 0
    for earlier in before:
        tokens, concepts = tokens | earlier.tokens, concepts | earlier.concepts
    total, last = option.value, before[-1].tokens if before else 0
    for need in option.needs:
        if not need.tokens & (last if need.is_adjacent else tokens):
            total -= need.cost
    repeated = concepts & option.concepts
    while repeated:
        lowest = repeated & -repeated
        total -= (1 + REPETITION) * values[lowest.bit_length() - 1]
        repeated ^= lowest
    return total


def select(groups: Sequence[Sequence[Option]], values: Sequence[float], budget: int) -> tuple[Option, ...]:
    """The best choice that is not empty, if there is one. Of equals, the one found first."""
    # bounds[g][w]: the most that groups from g on could add in w words, if nothing were repeated.
    bounds = [[0.0] * (budget + 1)]
    for group in reversed(groups):
        after = bounds[0]
        row = after.copy()
        for option in group:
            for words in range(option.words, budget + 1):
                row[words] = max(row[words], option.value + after[words - option.words])
        bounds.insert(0, row)

    best: tuple[Option, ...] = ()
    best_value, steps = float("-inf"), 0

    def extend(chosen: tuple[Option, ...], value: float, start: int, room: int) -> None:
        nonlocal best, best_value, steps
        if chosen and value > best_value:
            best, best_value = chosen, value
        branches = []
        for at in range(start, len(groups)):
            for option in groups[at]:
                if option.words <= room:
                    rest = bounds[at + 1][room - option.words]
                    if value + option.value + rest > best_value:
                        reached = value + gain(option, chosen, values)
                        branches.append((reached + rest, reached, at, option))
        steps += len(branches)
        for bound, reached, at, option in sorted(branches, key=lambda branch: -branch[0]):
            if bound <= best_value or (best and steps > _MOST_STEPS):
                break
            extend((*chosen, option), reached, at + 1, room - option.words)

    extend((), 0.0, 0, budget)
    return best
