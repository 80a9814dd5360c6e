"""The one problem that every model states and every solver solves.

Tokens are numbered from 0. The trigram and arc arrays use positions instead: 0 is the start (or the
root), token t is position t + 1, and n + 1 is the end.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

# Scores are multiples of this, so their sums are exact and a tie is a tie on every machine.
GRID = 2.0**-14

Risks = Mapping[int, float]  # the expected harm of deleting a token's phrase, for those that were judged


def on_grid(scores: np.ndarray) -> np.ndarray:
    return np.rint(np.asarray(scores, dtype=np.float64) / GRID) * GRID


class Constraint(NamedTuple):
    """The coefficients of the kept tokens add up to `limit` at most.

    With a `penalty`, which is positive, a solution may break the constraint at that cost.
    """

    name: str
    tokens: tuple[int, ...]
    coefficients: tuple[int, ...]
    limit: int
    penalty: float | None = None

    def excess(self, keep: Sequence[bool]) -> int:
        total = -self.limit
        for token, coefficient in zip(self.tokens, self.coefficients, strict=True):
            if keep[token]:
                total += coefficient
        return total


def requires(
    name: str, kept: Sequence[int], any_of: Sequence[int], penalty: float | None = None
) -> Constraint:
    """If all of `kept` stay, so does one of `any_of`. The two must not overlap; either may be empty."""
    if len(kept) == 1 == len(any_of):  # nearly all are, and they can share their coefficients
        return Constraint(name, (kept[0], any_of[0]), (1, -1), 0, penalty)
    return Constraint(name, (*kept, *any_of), (1,) * len(kept) + (-1,) * len(any_of), len(kept) - 1, penalty)


@dataclass(frozen=True, eq=False)
class Terms:
    """What any output must satisfy, whatever model scores it."""

    lengths: np.ndarray
    minimum: int
    maximum: int
    constraints: tuple[Constraint, ...] = ()

    def problem(self, tokens: np.ndarray, trigrams: np.ndarray, arcs: np.ndarray | None) -> "Problem":
        return Problem(
            token_scores=on_grid(tokens),
            trigram_scores=on_grid(trigrams),
            arc_scores=None if arcs is None else on_grid(arcs),
            lengths=self.lengths,
            minimum=self.minimum,
            maximum=self.maximum,
            constraints=self.constraints,
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem:
    """Keep at least one token so as to maximize equation 2 of Thadani and McKeown. Scores are `on_grid`."""

    token_scores: np.ndarray  # [token]
    trigram_scores: np.ndarray  # [position, position, position]
    arc_scores: np.ndarray | None  # [head position, position]; -inf forbids an arc; None asks for no tree
    lengths: np.ndarray  # [token], whole numbers from 0
    minimum: int
    maximum: int
    constraints: tuple[Constraint, ...] = ()
    risks: Risks | None = None  # None where no judge was asked; no solver reads them

    def __len__(self) -> int:
        return len(self.token_scores)


@dataclass(frozen=True, kw_only=True)
class Solution:
    keep: tuple[bool, ...]
    heads: tuple[int | None, ...]  # None for a deleted token, ROOT for the root; empty without arcs
    score: float
    solver: str
    proved: bool = True
    gap: float = 0.0  # the optimum is at most this much higher
    order: tuple[int, ...] = ()  # the kept tokens as the output has them; empty unless reordering
