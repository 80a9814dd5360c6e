"""The chance that an editor's highlights use a word, or a pair of words. It needs only NumPy."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from compressor.errors import ModelError
from compressor.models.storage import ModelFile
from summarizer.briefs.concepts import Concepts, Lexicon, look_up, stems

SHIPPED = Path(__file__).parent / "data" / "salience.npz"
KIND = "brief-salience"
_TITLE_ODDS = 2.0  # set, not learned: the training articles have no titles


class Network(NamedTuple):
    """One hidden layer of rectified units, and a logistic output."""

    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray

    def chances(self, features: np.ndarray) -> np.ndarray:
        log_odds = np.maximum(features @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        return 1 / (1 + np.exp(-np.clip(log_odds, -12, 12)))


@dataclass(frozen=True, eq=False)
class SalienceModel:
    lexicon: Lexicon
    stem_network: Network
    pair_network: Network

    def chances(self, concepts: Concepts, title: str | None = None) -> tuple[np.ndarray, np.ndarray]:
        """One for each of the document's stems, and one for each of its pairs."""
        features = concepts.stem_features(look_up(self.lexicon, concepts.stems))
        # New features come last, so that an older file reads those that it knows.
        of_stems = self.stem_network.chances(features[:, : len(self.stem_network.hidden)])
        if title:
            titled = set(stems(title).split())
            is_titled = np.array([titled.issuperset(stem.split()) for stem in concepts.stems])
            is_content = np.bincount(concepts.stem_of, concepts.is_content) > 0
            odds = np.where(is_titled & is_content, _TITLE_ODDS, 1) * of_stems / (1 - of_stems)
            of_stems = odds / (1 + odds)
        if not concepts.pairs:
            return of_stems, np.zeros(0)
        features = concepts.pair_features(look_up(self.lexicon, concepts.pairs), of_stems)
        return of_stems, self.pair_network.chances(features)

    @cached_property
    def signature(self) -> str:
        return self.to_file().digest

    def to_file(self) -> ModelFile:
        arrays = {
            f"{name}_{part}": array.astype(np.float32)
            for name, network in (("stem", self.stem_network), ("pair", self.pair_network))
            for part, array in network._asdict().items()
        }
        return ModelFile(KIND, {"lexicon": self.lexicon}, arrays)


@cache
def load_salience_model(path: Path = SHIPPED) -> SalienceModel:
    file = ModelFile.read(path)
    if file.kind != KIND:
        raise ModelError(f"{path} holds a {file.kind} model, not the salience model of briefs")
    stem_network, pair_network = (
        Network(*(file.arrays[f"{name}_{part}"].astype(np.float64) for part in Network._fields))
        for name in ("stem", "pair")
    )
    return SalienceModel(file.header["lexicon"], stem_network, pair_network)
