"""Early stopping, for any learner."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

M = TypeVar("M")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Best(Generic[M]):
    model: M
    epoch: int
    scores: dict[int, float]  # by epoch, for all that ran


def stop_early(epochs: Iterable[tuple[int, M]], score: Callable[[M], float], *, patience: int) -> Best[M]:
    """Draw numbered models until `patience` in a row bring no gain. Of equals, the earliest is kept."""
    scores: dict[int, float] = {}
    best: Best[M] | None = None
    for epoch, model in epochs:
        scores[epoch] = score(model)
        logger.info("Epoch %d: held-out score %.2f", epoch, 100 * scores[epoch])
        if best is None or scores[epoch] > scores[best.epoch]:
            best = Best(model, epoch, scores)
        elif epoch - best.epoch >= patience:
            break
    if best is None:
        raise ValueError("there is no epoch to choose from")
    return best
