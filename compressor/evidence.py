"""All that a model may look at when it scores a sentence."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from compressor.language_model import LanguageModel
from compressor.neural.types import Prediction
from compressor.syntax import Sentence
from compressor.types import Salience


@dataclass(frozen=True, eq=False)
class Evidence:
    sentence: Sentence
    salience: Salience
    language_model: LanguageModel
    prediction: Prediction | None = None  # a neural model's, if it was made ahead in a batch

    @cached_property
    def log_probs(self) -> np.ndarray:
        """The log10 probability of every trigram, by position."""
        return self._look_up(None)

    def log_probs_of(self, bigrams: np.ndarray) -> np.ndarray:
        """The same, but right only for trigrams made of `bigrams`. Constraints rule most of them out."""
        all_but_the_empty = len(bigrams) * (len(bigrams) - 1) // 2 - 1
        return self.log_probs if bigrams.sum() == all_but_the_empty else self._look_up(bigrams)

    def _look_up(self, wanted: np.ndarray | None) -> np.ndarray:
        words = [token.text for token in self.sentence.tokens]
        return self.language_model.trigram_log_probs(words, wanted=wanted).astype(np.float32)
