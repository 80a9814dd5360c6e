"""The chances of what a cut does to its sentence, by logistic regression over hashed facts."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from compressor.errors import ModelError
from compressor.features.facts import FactTable
from compressor.models.storage import ModelFile

SHIPPED = Path(__file__).parent / "data" / "judge.npz"
KIND = "cut-judge"
OUTCOMES = ("fine", "thin", "misleading", "broken")
_HARMS = np.array([0, 0.7, 1.5, 1])  # of each outcome; truth comes first


class JudgeModel(FactTable):
    def chances(self, cuts: Sequence[Sequence[str]]) -> np.ndarray:
        """[cut, outcome], given at least one fact about each cut."""
        odds = np.exp(self.sums(cuts))
        return odds / odds.sum(1, keepdims=True)

    def risks(self, cuts: Sequence[Sequence[str]]) -> np.ndarray:
        """The expected harm of each. Rounded, so that the last bits of a power cannot change an output."""
        return (self.chances(cuts) @ _HARMS).round(3)

    @cached_property
    def signature(self) -> str:
        return self.to_file().digest

    def to_file(self) -> ModelFile:
        return ModelFile(KIND, {"outcomes": OUTCOMES}, {"keys": self.keys, "weights": self.weights})


@cache
def load_judge_model(path: Path = SHIPPED) -> JudgeModel:
    file = ModelFile.read(path)
    if file.kind != KIND:
        raise ModelError(f"{path} holds a {file.kind} model, not the judge of cuts")
    return JudgeModel(file.arrays["keys"], file.arrays["weights"])
