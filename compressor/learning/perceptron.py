"""The averaged structured perceptron (Collins 2002), with cost-augmented inference."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from compressor.features.sentence import LANGUAGE_MODEL_SLOT, UNCUT_TRIGRAM_SLOT, SentenceFeatures
from compressor.features.templates import Templates
from compressor.inference import approximate
from compressor.learning.alignment import remaining_tree
from compressor.models.linear import LinearModel, scales_of
from compressor.problem import Terms

_LENGTH_SLACK = 1  # at exactly the reference's length, the word penalty would learn nothing
_LANGUAGE_MODEL_PACE = 0.3  # its values are several times those of any other feature


@dataclass(frozen=True)
class Example:
    features: SentenceFeatures
    keep: tuple[bool, ...]


class Perceptron:
    """A wrong token costs 1, so a smaller `rate` asks for a wider margin and fits less.

    Learning begins at the weights `start`, or at zero. The weights in the slots `frozen` never change.
    With `own_length`, the model is not told the reference's length, and learns to choose one.
    """

    def __init__(
        self,
        templates: Templates,
        *,
        rate: float = 0.006,
        start: np.ndarray | None = None,
        frozen: Sequence[int] = (),
        own_length: bool = False,
    ) -> None:
        self.model = LinearModel(templates, None if start is None else start.copy())
        self._rate, self._frozen, self._own_length = rate, frozen, own_length
        self._timed_updates = np.zeros(self.model.weights.shape)
        self._steps = 0

    def learn(self, example: Example) -> None:
        features, keep, templates = example.features, example.keep, self.model.templates
        bounds = (
            (1, len(keep)) if self._own_length else (sum(keep) - _LENGTH_SLACK, sum(keep) + _LENGTH_SLACK)
        )
        terms = Terms(np.ones(len(keep), np.int64), *bounds)
        problem = self.model.problem_from(features, terms)
        rival = approximate(replace(problem, token_scores=problem.token_scores + np.where(keep, -1, 1)))
        assert rival is not None, "the reference itself is feasible"
        heads = remaining_tree(features.evidence.sentence, keep) if templates.arc else ()

        if (rival.keep, rival.heads) != (keep, heads):
            right, right_values = features.counts(templates, keep, heads)
            wrong, wrong_values = features.counts(templates, rival.keep, rival.heads)
            slots, places = np.unique(np.concatenate([right, wrong]), return_inverse=True)
            difference = np.bincount(places, np.concatenate([right_values, -wrong_values]))
            paced = difference.copy()
            paced[slots == LANGUAGE_MODEL_SLOT] *= _LANGUAGE_MODEL_PACE
            paced[np.isin(slots, self._frozen)] = 0
            scales = scales_of(terms)
            direction = np.outer(paced, scales)
            loss = int(np.not_equal(keep, rival.keep).sum())
            update = self._step(slots, np.outer(difference, scales), direction, loss) * direction
            self.model.weights[slots] += update
            self._timed_updates[slots] += self._steps * update
        self._steps += 1

    def _step(self, slots: np.ndarray, difference: np.ndarray, direction: np.ndarray, loss: int) -> float:
        """How far to move along `direction`. `difference` is the reference's features less the rival's."""
        return self._rate

    def averaged(self, *, fidelity: float = 0.0) -> LinearModel:
        """The loss sees tokens only, so the model cuts too often. `fidelity` rewards each uncut trigram."""
        weights = self.model.weights - self._timed_updates / max(1, self._steps)
        weights[UNCUT_TRIGRAM_SLOT, 0] += fidelity
        return LinearModel(self.model.templates, weights.astype(np.float32))
