"""All that a model may look at when it scores a sentence."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from compressor.language_model import LanguageModel
from compressor.syntax import Sentence
from compressor.types import Salience


@dataclass(frozen=True, eq=False)
class Evidence:
    sentence: Sentence
    salience: Salience
    language_model: LanguageModel

    @cached_property
    def log_probs(self) -> np.ndarray:
        """The log10 probability of every trigram, by position."""
        words = [token.text for token in self.sentence.tokens]
        return self.language_model.trigram_log_probs(words).astype(np.float32)
