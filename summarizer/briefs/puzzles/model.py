"""A logistic regression in which each fact of a word weighs by its sentence's place and the word's fate."""

import math
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from compressor.errors import ModelError
from compressor.features.facts import FactTable
from compressor.models.storage import ModelFile
from summarizer.briefs.selection import PLACES

SHIPPED = Path(__file__).parents[1] / "data" / "puzzles.npz"
KIND = "brief-puzzles"
CUT, NEW, SAID = FATES = range(3)  # of a word: deleted, or else new to the brief or not


class PuzzleModel(FactTable):
    def log_odds(self, facts: Sequence[Sequence[str]]) -> np.ndarray:
        """[word, place, fate]: what each adds. The sentence itself counts as a last, new word."""
        return self.sums(facts).reshape(len(facts), len(PLACES), len(FATES))

    @cached_property
    def signature(self) -> str:
        return self.to_file().digest

    def to_file(self) -> ModelFile:
        return ModelFile(KIND, {}, {"keys": self.keys, "weights": self.weights})


class Strangeness:
    """The expected cost of puzzling the reader with one compression of a sentence."""

    def __init__(self, log_odds: np.ndarray, stems: Sequence[int | None], cost: float) -> None:
        """There is a stem for each word, or None if it is deleted."""
        fates = [*(CUT if stem is None else NEW for stem in stems), NEW]
        self._cost, self._all_new = cost, log_odds[np.arange(len(fates)), :, fates].sum(0).tolist()
        self._changes = (log_odds[:, :, SAID] - log_odds[:, :, NEW]).T.tolist()
        self._words = [(at, 1 << stem) for at, stem in enumerate(stems) if stem is not None]

    def __call__(self, place: int, said: int) -> float:
        """`said` has a bit for each stem that the brief has used."""
        changes = self._changes[place]
        log_odds = self._all_new[place] + sum(changes[at] for at, stem in self._words if said & stem)
        return round(self._cost * (1 + math.tanh(log_odds / 2)) / 2, 3)


@cache
def load_puzzle_model(path: Path = SHIPPED) -> PuzzleModel:
    file = ModelFile.read(path)
    if file.kind != KIND:
        raise ModelError(f"{path} holds a {file.kind} model, not the model of puzzles in briefs")
    return PuzzleModel(file.arrays["keys"], file.arrays["weights"])
