"""One-best MIRA (McDonald et al. 2005) for the linear models, averaged like the perceptron."""

import numpy as np

from compressor.learning.perceptron import Perceptron


class Mira(Perceptron):
    """Takes the least step that puts the reference ahead of its rival by the loss, and `rate` at most."""

    def _step(self, slots: np.ndarray, difference: np.ndarray, direction: np.ndarray, loss: int) -> float:
        shortfall = loss - np.vdot(self.model.weights[slots], difference)
        gain = np.vdot(direction, difference)  # of margin, for a step of 1
        return float(min(self._rate, shortfall / gain)) if shortfall > 0 and gain > 0 else 0.0
