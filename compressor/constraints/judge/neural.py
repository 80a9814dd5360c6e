"""A judge that reads the sentence with an encoder: one hidden layer over its view of a cut, and the facts."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from scipy.special import softmax

from compressor.constraints.judge.model import OUTCOMES, SHIPPED, sums_of
from compressor.errors import ModelError
from compressor.models.storage import ModelFile
from compressor.neural.types import Architecture

SHIPPED_NEURAL = SHIPPED.with_name("neural-judge.npz")
KIND = "neural-cut-judge"


@dataclass(frozen=True, kw_only=True, eq=False)
class NeuralJudgeModel:
    architecture: Architecture
    keys: np.ndarray  # sorted
    weights: np.ndarray  # [key, unit], whole numbers
    sight: np.ndarray  # [entry of a view, unit]
    offsets: np.ndarray  # [unit]
    outputs: np.ndarray  # [unit, outcome]
    biases: np.ndarray  # [outcome]

    def chances(self, cuts: Sequence[Sequence[str]], views: np.ndarray) -> np.ndarray:
        """[cut, outcome], given each cut's facts and its view."""
        hidden = sums_of(cuts, self.keys, self.weights) + views @ self._sight + self.offsets
        return softmax(np.maximum(hidden, 0) @ self.outputs + self.biases, axis=1)

    @cached_property
    def _sight(self) -> np.ndarray:
        return self.sight.astype(np.float32)  # it is stored in half precision, in which products are slow

    @cached_property
    def signature(self) -> str:
        return self.to_file().digest

    def to_file(self) -> ModelFile:
        arrays = asdict(self)
        return ModelFile(KIND, {"outcomes": OUTCOMES, "architecture": arrays.pop("architecture")}, arrays)


@cache
def load_neural_judge_model(path: Path = SHIPPED_NEURAL) -> NeuralJudgeModel:
    file = ModelFile.read(path)
    if file.kind != KIND:
        raise ModelError(f"{path} holds a {file.kind} model, not the neural judge of cuts")
    return NeuralJudgeModel(architecture=Architecture(**file.header["architecture"]), **file.arrays)
