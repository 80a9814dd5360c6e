"""The trained models of Thadani and McKeown: Joint ST, and Seq ST, which has no arc templates."""

from functools import cached_property

import numpy as np

from compressor.evidence import Evidence
from compressor.features.hashing import parse_template
from compressor.features.sentence import SLOTS, SentenceFeatures
from compressor.features.templates import Templates
from compressor.inference.arrays import rows_of
from compressor.inference.propagation import possible_bigrams
from compressor.models.storage import ModelFile
from compressor.problem import Problem, Terms

KIND = "linear"


def scales_of(terms: Terms) -> np.ndarray:
    """A feature counts three times: absolute, over the sentence's length, and times the cut's harshness."""
    kept_share = terms.maximum / max(1, terms.lengths.sum())
    return np.array([1.0, 8 / max(8, len(terms.lengths)), min(max((0.7 - kept_share) / 0.3, 0.0), 1.0)])


class LinearModel:
    def __init__(self, templates: Templates, weights: np.ndarray | None = None) -> None:
        self.templates = templates
        self.weights = np.zeros((SLOTS, 3), np.float32) if weights is None else weights

    @cached_property
    def signature(self) -> str:
        return self.to_file().digest

    def problem(self, evidence: Evidence, terms: Terms) -> Problem:
        return self.problem_from(SentenceFeatures(evidence), terms)

    def problem_from(self, features: SentenceFeatures, terms: Terms) -> Problem:
        bigrams = possible_bigrams(rows_of(terms.constraints), len(terms.lengths) + 2)
        return terms.problem(*features.scores(self.templates, self.weights, scales_of(terms), bigrams))

    def to_file(self) -> ModelFile:
        slots = np.flatnonzero(self.weights.any(axis=1))
        # Steps between slots compress far better than the slots do.
        arrays: dict[str, np.ndarray] = {
            "steps": np.diff(slots, prepend=0).astype(np.uint32),
            "weights": self.weights[slots].astype(np.float16),
        }
        return ModelFile(KIND, {"templates": self.templates._asdict()}, arrays)

    @classmethod
    def from_file(cls, file: ModelFile) -> "LinearModel":
        model = cls(Templates(**{group: tuple(found) for group, found in file.header["templates"].items()}))
        for template in sum(model.templates, ()):
            parse_template(template)
        model.weights[np.cumsum(file.arrays["steps"])] = file.arrays["weights"]
        model.signature = file.digest
        return model
