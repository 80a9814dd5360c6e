"""What describes a network, and what goes in and out of it, without torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

Weights = dict[str, np.ndarray]  # the trained part of a network: its adapters and heads


@dataclass(frozen=True, kw_only=True)
class Architecture:
    encoder: str  # a name on Hugging Face, or a folder
    layers: int  # the encoder's top layers serve its pretraining, and are left out
    frozen: int  # the lowest layers get no adapter, which spares their backward pass
    rank: int = 16
    fingerprint: str = ""  # of the encoder that the adapters were trained on


@dataclass(frozen=True)
class Lesson:
    """A sentence and its compressions, with each one's tree if the sentence was parsed."""

    tokens: Sequence[str]
    references: Sequence[Sequence[bool]]
    trees: Sequence[Sequence[int | None]] = ()


class Prediction(NamedTuple):
    """Positions are those of a `Problem`."""

    keep: np.ndarray  # [token], the log-odds that it stays
    following: np.ndarray  # [a, b], the log-probability that b is the next to stay if a stays
    governing: np.ndarray  # [head, dependent], the log-probability of the head if the dependent stays
