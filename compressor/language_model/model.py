"""Scores every trigram that deleting words from a sentence can produce."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import kenlm
import numpy as np

from compressor.errors import InputError, ModelError
from compressor.language_model.spelling import END, START, UNKNOWN, spellings
from compressor.language_model.trigrams import score_ngrams

SHIPPED_MODEL = Path(__file__).parent / "data" / "english-trigram.klm"

_NEVER = -99.0  # ARPA's log of zero
_UNKNOWN_LOG_PROB = -7.0


@dataclass(frozen=True)
class Perplexity:
    """Over all tokens, over those in the vocabulary alone, and the share outside it."""

    all_tokens: float
    known_tokens: float
    unknown_share: float


class LanguageModel:
    """An ARPA file or KenLM binary, cased or not. Above order 3, only two words of context are used."""

    def __init__(self, path: str | Path | None = None) -> None:
        self.path = SHIPPED_MODEL if path is None else Path(path).expanduser()
        self._model = _load(self.path)
        self._spell = lru_cache(maxsize=100_000)(self._find_spelling)
        # KenLM scores an unknown word -100 where a model has no <unk>, which would delete every new name.
        unknown = self._model.score(UNKNOWN, bos=False, eos=False)
        self._unknown_lift = _UNKNOWN_LOG_PROB - unknown if unknown <= _NEVER else 0.0

    @cached_property
    def signature(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:12]

    def normalize(self, words: Sequence[str]) -> list[str]:
        """Each token as this model spells it, or <unk>."""
        return [self._spell(word) for word in words]

    def log_prob(self, words: Sequence[str]) -> float:
        """KenLM's log10 probability of a whole sentence."""
        spelled = self.normalize(words)
        return self._model.score(" ".join(spelled)) + self._unknown_lift * spelled.count(UNKNOWN)

    def perplexity(self, sentences: Iterable[Sequence[str]]) -> Perplexity:
        rows = [
            row for words in sentences for row in self._model.full_scores(" ".join(self.normalize(words)))
        ]
        if not rows:
            raise InputError("there is no text to measure perplexity on")
        log_probs, _, unknown = np.array(rows).T
        log_probs += self._unknown_lift * unknown
        known = log_probs[unknown == 0]
        return Perplexity(float(10 ** -log_probs.mean()), float(10 ** -known.mean()), float(unknown.mean()))

    def trigram_log_probs(self, words: Sequence[str], *, wanted: np.ndarray | None = None) -> np.ndarray:
        """Entry [i, j, k] is log10 P(k | i, j), plus log10 P(j | <s>) when i is 0.

        Position 0 is the start, 1..n are the words and n + 1 is the end, so the entries along a
        subsequence add up to its sentence score. Those without i < j < k are finite but meaningless,
        and so are those with a pair of positions that `wanted` leaves out.
        """
        spelled = [START, *self.normalize(words), END]
        bigrams, log_probs = score_ngrams(self._model, spelled, wanted)
        if self._unknown_lift:
            lift = self._unknown_lift * np.array([word == UNKNOWN for word in spelled])
            log_probs += lift
            bigrams += lift
        log_probs[0] += bigrams[0, :, None]
        return log_probs

    def _find_spelling(self, word: str) -> str:
        for form in spellings(word):
            if form in self._model and form not in (START, END):
                return form
        return UNKNOWN


def _load(path: Path) -> kenlm.Model:
    if not path.is_file():
        raise ModelError(f"language model {path} is not a file; give an ARPA file or a KenLM binary")
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    try:
        with nullcontext() if path == SHIPPED_MODEL else _silenced_stderr():
            return kenlm.Model(os.fsencode(path), config)
    except (OSError, UnicodeDecodeError) as error:  # KenLM's message may quote the file's raw bytes
        raise ModelError(f"language model {path} is no usable ARPA file or KenLM binary: {error}") from error


@contextmanager
def _silenced_stderr() -> Iterator[None]:
    """KenLM's C++ warns of a missing <unk>, and its Python binding has no switch for that."""
    saved = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as sink:
            os.dup2(sink.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
