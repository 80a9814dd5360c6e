"""What a cut can do to its sentence, and how much each outcome harms."""

import numpy as np

OUTCOMES = ("fine", "thin", "misleading", "broken")
_HARMS = np.array([0, 0.7, 1.5, 1])  # truth comes first


def risks_of(odds: np.ndarray) -> np.ndarray:
    """The expected harm of each cut, given the log odds of its outcomes.

    Rounded, so that the last bits of a product can seldom change an output.
    """
    powers = np.exp(odds - odds.max(1, keepdims=True))
    return (powers @ _HARMS / powers.sum(1)).round(3)
