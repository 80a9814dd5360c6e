"""Turns a network's prediction into real-valued features of tokens, trigrams and arcs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from compressor.features.sentence import output_factors
from compressor.neural.types import Prediction
from compressor.problem import Terms

# Stored models depend on what these mean: add features freely, but never change one.
FEATURES = {
    "word": "length",
    "odds": "the encoder's odds that it stays",
    "chance": "the encoder's chance that it stays",
    "chance_at_length": "the encoder's chance that it stays, at this length",
    "gap": "the encoder's odds that the second follows the first",
    "gap_at_length": "the encoder's chance that they are neighbours, at this length",
    "arc": "the encoder's chance of this arc",
}
_MOST_ODDS = 8.0  # logarithms are cut off here, or one sure mistake could outweigh all else
_FLOOR = 1e-9


class Value(NamedTuple):
    name: str
    positions: tuple[int, ...]
    value: float


class EncoderFeatures:
    """Chances count from one half, so that a likely word is worth keeping and an unlikely one is not."""

    def __init__(self, prediction: Prediction, terms: Terms) -> None:
        chance = np.exp(-np.logaddexp(0, -prediction.keep.astype(np.float64)))
        kept, joined = chances_within(prediction.following, terms)
        self.tokens = {
            "word": np.ones(len(chance)),
            "odds": np.clip(prediction.keep, -_MOST_ODDS, _MOST_ODDS).astype(np.float64),
            "chance": chance - 0.5,
            "chance_at_length": kept[1:-1] - 0.5,
        }
        self.gaps = {
            "gap": np.maximum(prediction.following, -_MOST_ODDS).astype(np.float64),
            "gap_at_length": joined - 0.5,
        }
        self.arcs = {"arc": np.exp(prediction.governing.astype(np.float64)) - 0.5}

    def scores(self, mix: Mapping[str, float]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each trigram takes the score of its last gap, and the output's first takes both."""
        tokens, gaps, arcs = (
            np.sum([mix.get(name, 0.0) * values for name, values in group.items()], axis=0)
            for group in (self.tokens, self.gaps, self.arcs)
        )
        trigrams = np.repeat(gaps[None], len(gaps), axis=0)
        trigrams[0] += gaps[0][:, None]
        return tokens, trigrams, arcs

    def values(self, keep: Sequence[bool], heads: Sequence[int | None]) -> Iterator[Value]:
        """The features of an output."""
        factors = output_factors(keep, heads)
        for name, values in self.tokens.items():
            yield from (Value(name, (a,), float(values[a - 1])) for a, _, _ in factors["token"].tolist())
        for group, features in (("bigram", self.gaps), ("arc", self.arcs)):
            for name, values in features.items():
                yield from (Value(name, (a, b), float(values[a, b])) for a, b, _ in factors[group].tolist())


def chances_within(following: np.ndarray, terms: Terms) -> tuple[np.ndarray, np.ndarray]:
    """The chance that each position stays, and that each pair become neighbours, at an allowed length.

    Forward-backward over (position, length so far), in the chain that `following` defines.
    """
    steps = np.triu(np.exp(following.astype(np.float64)) + _FLOOR, 1)
    lengths, total = [0, *terms.lengths.tolist(), 0], int(terms.lengths.sum())
    # `ahead[b, n]` counts from just before b, and `behind[b, n]` and `after[b, n]` from just after it.
    behind, after, ahead = np.zeros((3, len(steps), total + 1))
    behind[0, 0] = 1
    for b in range(1, len(steps)):
        behind[b, lengths[b] :] = (steps[:, b] @ behind)[: total + 1 - lengths[b]]
    allowed = (np.arange(total + 1) >= terms.minimum) & (np.arange(total + 1) <= terms.maximum)
    after[-1] = ahead[-1] = allowed if behind[-1] @ allowed else 1
    for a in reversed(range(len(steps) - 1)):
        after[a] = steps[a] @ ahead
        ahead[a, : total + 1 - lengths[a]] = after[a, lengths[a] :]
    return (behind * after).sum(axis=1) / after[0, 0], steps * (behind @ ahead.T) / after[0, 0]
