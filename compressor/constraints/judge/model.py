"""The chances of what a cut does to its sentence, by logistic regression over hashed facts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path
from zlib import crc32

import numpy as np

from compressor.errors import ModelError
from compressor.models.storage import ModelFile

SHIPPED = Path(__file__).parent / "data" / "judge.npz"
KIND = "cut-judge"
OUTCOMES = ("fine", "thin", "misleading", "broken")
_HARMS = np.array([0, 0.7, 1.5, 1])  # of each outcome; truth comes first
UNIT = 2.0**-10  # weights are whole numbers of it, so that their sum is the same in any order


def keys_of(facts: Sequence[str]) -> np.ndarray:
    # Not `features.hashing.code`: many facts come once, and going through its cache is slower.
    return np.array([crc32(fact.encode(errors="replace")) for fact in facts], np.uint32)


def sums_of(cuts: Sequence[Sequence[str]], known: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each cut, the sum of its facts' rows of `weights`. `known` has the rows' keys, sorted."""
    keys = keys_of([fact for facts in cuts for fact in facts])
    rows = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    starts = [0, *accumulate(map(len, cuts[:-1]))]
    return np.add.reduceat(weights[rows] * (known[rows] == keys)[:, None], starts, dtype=np.int64)


def risks_of(chances: np.ndarray) -> np.ndarray:
    """The expected harm of each cut. Rounded, so that the last bits of a power cannot change an output."""
    return (chances @ _HARMS).round(3)


@dataclass(frozen=True, eq=False)
class JudgeModel:
    keys: np.ndarray  # sorted
    weights: np.ndarray  # [key, outcome]

    def chances(self, cuts: Sequence[Sequence[str]]) -> np.ndarray:
        """[cut, outcome], given at least one fact about each cut."""
        if not cuts:
            return np.zeros((0, len(OUTCOMES)))
        odds = np.exp(UNIT * sums_of(cuts, self.keys, self.weights))
        return odds / odds.sum(1, keepdims=True)

    def risks(self, cuts: Sequence[Sequence[str]]) -> np.ndarray:
        return risks_of(self.chances(cuts))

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
