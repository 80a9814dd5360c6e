"""Early stopping, for any learner."""

import logging
from collections.abc import Callable
from typing import Generic, TypeVar

M = TypeVar("M")

logger = logging.getLogger(__name__)


class EarlyStopping(Generic[M]):
    """Keeps the best model that it is shown, and the earliest of equals. Without a `score`, the latest."""

    model: M

    def __init__(self, score: Callable[[M], float] | None, *, patience: int, first_epoch: int = 1) -> None:
        self._score, self._patience, self._next_epoch = score, patience, first_epoch
        self.epoch = first_epoch
        self.best: float | None = None

    def should_stop(self, model: M) -> bool:
        """Call after each epoch. True once `patience` epochs in a row have brought no gain."""
        epoch, self._next_epoch = self._next_epoch, self._next_epoch + 1
        if self._score is None:
            self.model, self.epoch = model, epoch
            return False
        score = self._score(model)
        logger.info("Epoch %d: held-out score %.1f", epoch, 100 * score)
        if self.best is None or score > self.best:
            self.model, self.epoch, self.best = model, epoch, score
        return epoch - self.epoch >= self._patience
