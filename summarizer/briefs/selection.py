"""Chooses at most one compression of each sentence, by branch and bound. Sets are the bits of integers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np

# Work, not seconds, so that a brief is the same on any machine. Only long briefs come near it.
MOST_STEPS = 200_000
TEASER_COST = 6.0  # of a brief that has nothing else
MOST_LINKING_NOUNS = 2
LEAST_NEW = 1 / 3  # of a sentence's concepts; with fewer it only says again what the brief has


class Need(NamedTuple):
    """One of these tokens must be in an earlier sentence of the brief, or the cost is paid."""

    tokens: int
    is_adjacent: bool  # only the sentence just before counts
    cost: float  # infinite for a hard need


@dataclass(frozen=True, kw_only=True)
class Option:
    """One compression of one sentence."""

    sentence: int
    keep: tuple[bool, ...]
    text: str
    words: int
    tokens: int  # those kept, numbered through the document
    concepts: int
    value: float  # were it alone, with every need met
    needs: tuple[Need, ...] = ()
    sequel: int = 0  # if there are any of these tokens, the brief's next sentence must have one
    is_teaser: bool = False  # it does not say what the story is about
    nouns: int = 0  # among its concepts
    strangeness: tuple[float, ...] = (0.0,)  # its cost after another, by its number of links to the brief


def select(groups: Sequence[Sequence[Option]], losses: Sequence[float], budget: int) -> tuple[Option, ...]:
    """The best choice that is not empty, if there is one. Of equals, the one found first.

    The groups are in the order of the source. A concept costs its loss each time that it is repeated.
    """
    bounds = _bounds(groups, budget)
    best: tuple[Option, ...] = ()
    best_value, steps, loss = -math.inf, 0, cache(partial(_loss, losses))

    # Each entry: its bound, its value, the options chosen, the next group, words left, tokens, concepts.
    pending = [(math.inf, 0.0, best, 0, budget, 0, 0)]
    while pending:
        bound, value, chosen, start, room, tokens, concepts = pending.pop()
        if bound <= best_value:
            continue
        final = value - TEASER_COST * all(option.is_teaser for option in chosen)
        if chosen and not chosen[-1].sequel and final > best_value:
            best, best_value = chosen, final
        elif best and steps > MOST_STEPS:
            break
        last, branches = chosen[-1] if chosen else None, []
        for at in range(start, len(groups)):
            if value + bounds[at][room] <= best_value and best:
                break
            steps += len(groups[at])
            for option in groups[at]:
                left, reached = room - option.words, value + option.value
                if left < 0 or reached + (rest := bounds[at + 1][left]) <= best_value:
                    continue
                reached -= _cost_after(last, tokens, concepts, option, loss)
                if reached + rest > best_value:
                    covered = (tokens | option.tokens, concepts | option.concepts)
                    branches.append((reached + rest, reached, (*chosen, option), at + 1, left, *covered))
        pending += sorted(branches, key=lambda branch: -branch[0])[::-1]
    return best


def value_of(chosen: Sequence[Option], losses: Sequence[float]) -> float:
    """What `select` maximizes, the budget aside. Minus infinity for a choice that it may not make."""
    if chosen[-1].sequel:
        return -math.inf
    value, tokens, concepts = -TEASER_COST * all(option.is_teaser for option in chosen), 0, 0
    for last, option in zip((None, *chosen), chosen, strict=False):
        value += option.value - _cost_after(last, tokens, concepts, option, partial(_loss, losses))
        tokens, concepts = tokens | option.tokens, concepts | option.concepts
    return value


def _cost_after(
    last: Option | None, tokens: int, concepts: int, option: Option, loss: Callable[[int], float]
) -> float:
    """Of an option after a brief that ends in `last`, and has these tokens and concepts."""
    if last and last.sequel and not last.sequel & option.tokens:
        return math.inf
    if (option.concepts & ~concepts).bit_count() < LEAST_NEW * option.concepts.bit_count():
        return math.inf
    cost = loss(concepts & option.concepts)
    if last:
        follows = option.sentence == last.sentence + 1
        links = follows + min((concepts & option.nouns).bit_count(), MOST_LINKING_NOUNS)
        cost += option.strangeness[min(links, len(option.strangeness) - 1)]
    for need in option.needs:
        if not need.tokens & (last.tokens if last and need.is_adjacent else tokens):
            cost += need.cost
    return cost


def _loss(losses: Sequence[float], concepts: int) -> float:
    total = 0.0
    while concepts:
        highest = concepts.bit_length() - 1
        total, concepts = total + losses[highest], concepts ^ 1 << highest
    return total


def _bounds(groups: Sequence[Sequence[Option]], budget: int) -> list[list[float]]:
    """[g][w] is the most that the groups from g on could add in w words, if nothing were repeated."""
    table = np.zeros((len(groups) + 1, budget + 1))
    for at in reversed(range(len(groups))):
        table[at] = table[at + 1]
        for option in groups[at]:
            if option.words <= budget:
                row = table[at, option.words :]
                np.maximum(row, option.value + table[at + 1, : len(row)], out=row)
    return table.tolist()
