"""How much each token matters to its document: tf*idf, against the run's corpus and a background table."""

import gzip
import hashlib
import json
import math
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import islice
from pathlib import Path

from compressor.errors import ModelError
from compressor.syntax import Sentence
from compressor.types import Salience

BACKGROUND_TABLE = Path(__file__).parent / "data" / "background-idf.json.gz"

# The format also fixes what a term is and how counts become weights.
_FORMAT = 1
_BATCH = 100

# A whole text and a parser's tokens must give the same terms, so clitics split off as parsers split them.
_TERM = re.compile(r"(?:[a-z]\.){2,}|\d+(?:[.,]\d+)+|n't\b|'(?:s|d|m|re|ve|ll)\b|[^\W_]+")


def terms(text: str) -> list[str]:
    plain = unicodedata.normalize("NFC", text).casefold().replace("’", "'")
    return _TERM.findall(plain.replace("n't", " n't"))


@dataclass(frozen=True)
class Idf:
    """A number of documents, and in how many of them each term occurs."""

    documents: int
    frequencies: Mapping[str, int] = field(repr=False, hash=False)

    def weight(self, term: str) -> float:
        # scikit-learn's smoothed idf less its 1, so that a word found in every document weighs nothing.
        return math.log((1 + self.documents) / (1 + self.frequencies.get(term, 0)))

    @cached_property
    def signature(self) -> str:
        return hashlib.sha256(self._json()).hexdigest()[:12]

    def to_bytes(self) -> bytes:
        """The whole table, background included, so that it means the same in every later release."""
        return gzip.compress(self._json(), compresslevel=6, mtime=0)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Idf":
        try:
            table = json.loads(gzip.decompress(data))
        except (OSError, EOFError, zlib.error, ValueError) as error:
            raise ModelError(f"the idf table is damaged: {error}") from error
        match table:
            case {"format": version} if version != _FORMAT:
                raise ModelError(
                    f"the idf table has format {version!r}, and this release reads format {_FORMAT}; "
                    "upgrade Bluepencil"
                )
            case {"format": _, "documents": int(documents), "frequencies": dict(frequencies)}:
                return cls(documents, frequencies)
        raise ModelError("the idf table is damaged: it needs a format, documents and frequencies")

    def _json(self) -> bytes:
        table = {"format": _FORMAT, "documents": self.documents, "frequencies": dict(self.frequencies)}
        return json.dumps(table, sort_keys=True, separators=(",", ":")).encode()


def fit_idf(texts: Iterable[str]) -> Idf:
    """The texts, one a document, pooled with the background table's. No texts give the background alone."""
    run, background = count_documents(texts), _background()
    if not run.documents:
        return background
    frequencies = Counter(background.frequencies)
    frequencies.update(run.frequencies)
    return Idf(background.documents + run.documents, dict(frequencies))


def count_documents(texts: Iterable[str]) -> Idf:
    """The table of these texts alone, read a batch at a time."""
    if isinstance(texts, str):
        raise TypeError("give a list of texts, not one string")
    documents = 0
    frequencies: Counter[str] = Counter()
    remaining = iter(texts)
    while batch := [terms(text) for text in islice(remaining, _BATCH)]:
        documents += len(batch)
        if any(batch):  # scikit-learn refuses an empty vocabulary
            frequencies.update(_document_frequencies(batch))
    return Idf(documents, dict(frequencies))


def _document_frequencies(documents: list[list[str]]) -> dict[str, int]:
    from sklearn.feature_extraction.text import CountVectorizer

    vectorizer = CountVectorizer(analyzer=iter, binary=True)
    counts = vectorizer.fit_transform(documents).getnnz(axis=0).tolist()
    return {term: counts[column] for term, column in vectorizer.vocabulary_.items()}


@cache
def _background() -> Idf:
    try:
        return Idf.from_bytes(BACKGROUND_TABLE.read_bytes())
    except OSError as error:
        raise ModelError(f"cannot read the background idf table; reinstall Bluepencil: {error}") from error


def sentence_salience(sentences: Sequence[Sentence], idf: Idf) -> list[Salience]:
    """The salience of each sentence's tokens. The sentences are one document, whose top term scores 1."""
    by_sentence = [[_token_terms(token.text) for token in sentence.tokens] for sentence in sentences]
    counts = Counter(term for tokens in by_sentence for found in tokens for term in found)
    scores = {}
    for term, count in counts.items():
        weight = idf.weight(term)
        scores[term] = ((1 + math.log(count)) * weight, count, weight)
    top = max((score for score, _, _ in scores.values()), default=0.0) or 1.0

    result = []
    for tokens in by_sentence:
        # Punctuation has no term. A compound that is one token counts as its most salient part.
        rows = [max(map(scores.__getitem__, found)) if found else (0.0, 0, 0.0) for found in tokens]
        result.append(
            Salience(
                tf=tuple(count for _, count, _ in rows),
                idf=tuple(weight for _, _, weight in rows),
                tf_idf=tuple(score / top for score, _, _ in rows),
            )
        )
    return result


@lru_cache(maxsize=50_000)
def _token_terms(token: str) -> tuple[str, ...]:
    return tuple(terms(token))
