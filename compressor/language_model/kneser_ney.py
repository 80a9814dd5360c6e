"""Estimates a pruned, interpolated, modified Kneser-Ney trigram model, and writes it as ARPA."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TextIO

import numpy as np

from compressor.errors import InputError
from compressor.language_model.spelling import END, START, UNKNOWN

_MARKERS = (UNKNOWN, START, END)
_UNKNOWN_ID, _START_ID, _END_ID = range(3)
_BITS = 21  # an n-gram is one int64, with this many bits a word
_WORD_MASK = (1 << _BITS) - 1
_NEVER = -99.0  # ARPA's log of zero


@dataclass(frozen=True)
class Ngrams:
    """The n-grams of one order, sorted by key."""

    keys: np.ndarray
    log_probs: np.ndarray
    log_backoffs: np.ndarray | None


@dataclass(frozen=True)
class Estimate:
    vocabulary: list[str]
    orders: tuple[Ngrams, Ngrams, Ngrams]


def estimate(sentences: Iterable[Sequence[str]], *, min_word_count: int = 3, min_count: int = 2) -> Estimate:
    """Words rarer than `min_word_count` train <unk>; longer n-grams rarer than `min_count` are pruned."""
    vocabulary, ids = _encode(sentences, min_word_count)
    pairs = ids[:-1] << _BITS | ids[1:]
    bigrams, bigram_counts = np.unique(pairs[ids[:-1] != _END_ID], return_counts=True)
    triples = pairs[:-1] << _BITS | ids[2:]
    in_one_sentence = (ids[1:-1] != _START_ID) & (ids[1:-1] != _END_ID)
    trigrams, trigram_counts = np.unique(triples[in_one_sentence], return_counts=True)

    # Lower orders count distinct left neighbours. Nothing precedes <s>, so its bigrams keep raw counts.
    suffixes = np.searchsorted(bigrams, trigrams & (1 << 2 * _BITS) - 1)
    bigram_neighbours = np.bincount(suffixes, minlength=len(bigrams))
    bigram_neighbours = np.where(bigrams >> _BITS == _START_ID, bigram_counts, bigram_neighbours)
    word_neighbours = np.bincount(bigrams & _WORD_MASK, minlength=len(vocabulary))

    word_probs = _discount(word_neighbours, "words") / word_neighbours.sum()
    word_probs += (1 - word_probs.sum()) / (len(vocabulary) - 1)  # uniform over all but <s>
    kept_bigrams, kept_trigrams = bigram_counts >= min_count, trigram_counts >= min_count
    bigram_probs, word_backoffs = _interpolate(
        bigram_neighbours,
        _discount(bigram_neighbours, "bigrams") * kept_bigrams,
        contexts=bigrams >> _BITS,
        context_count=len(vocabulary),
        lower_probs=word_probs[bigrams & _WORD_MASK],
    )
    trigram_probs, bigram_backoffs = _interpolate(
        trigram_counts,
        _discount(trigram_counts, "trigrams") * kept_trigrams,
        contexts=np.searchsorted(bigrams, trigrams >> _BITS),
        context_count=len(bigrams),
        lower_probs=bigram_probs[suffixes],
    )
    word_log_probs = np.log10(word_probs)
    word_log_probs[_START_ID] = _NEVER
    return Estimate(
        vocabulary,
        (
            Ngrams(np.arange(len(vocabulary)), word_log_probs, np.log10(word_backoffs)),
            Ngrams(
                bigrams[kept_bigrams],
                np.log10(bigram_probs[kept_bigrams]),
                np.log10(bigram_backoffs[kept_bigrams]),
            ),
            Ngrams(trigrams[kept_trigrams], np.log10(trigram_probs[kept_trigrams]), None),
        ),
    )


def _encode(sentences: Iterable[Sequence[str]], min_word_count: int) -> tuple[list[str], np.ndarray]:
    """The vocabulary, and the whole text as ids with <s> and </s> around each sentence."""
    seen = {marker: index for index, marker in enumerate(_MARKERS)}
    stream = array("i")
    for sentence in sentences:
        words = [seen.setdefault(word, len(seen)) for word in sentence if word not in (START, END)]
        if words:
            stream.extend([_START_ID, *words, _END_ID])
    if not stream:
        raise InputError("the training files hold no text")
    ids = np.asarray(stream)
    known = np.bincount(ids) >= min_word_count
    known[: len(_MARKERS)] = True
    if known.sum() > _WORD_MASK:
        raise InputError(f"the vocabulary exceeds {_WORD_MASK:,} words; raise --min-word-count")
    new_ids = np.where(known, np.cumsum(known) - 1, _UNKNOWN_ID).astype(np.int64)
    return [word for word, is_known in zip(seen, known, strict=True) if is_known], new_ids[ids]


def _discount(counts: np.ndarray, name: str) -> np.ndarray:
    """Counts less Chen and Goodman's three discounts, which come from the counts of counts."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)
    if n[1:5].all():
        y = n[1] / (n[1] + 2 * n[2])
        discounts = np.array([0.0, *(k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3))])
        if (discounts[1:] > 0).all():
            return counts - discounts[np.minimum(counts, 3)]
    raise InputError(
        f"the text is too short or too repetitive to estimate discounts for {name}: "
        f"{n[1]}, {n[2]}, {n[3]} and {n[4]} of them have a count of 1, 2, 3 and 4; add more varied text"
    )


def _interpolate(
    counts: np.ndarray,
    discounted: np.ndarray,
    *,
    contexts: np.ndarray,
    context_count: int,
    lower_probs: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Probabilities, and per context the mass that discounting and pruning leave for the lower order."""
    own_probs = discounted / np.bincount(contexts, counts)[contexts]
    backoffs = 1 - np.bincount(contexts, own_probs, minlength=context_count)
    return own_probs + backoffs[contexts] * lower_probs, backoffs


def write_arpa(model: Estimate, file: TextIO) -> None:
    file.write("\\data\\\n")
    file.writelines(f"ngram {order}={len(ngrams.keys)}\n" for order, ngrams in enumerate(model.orders, 1))
    vocabulary = np.array(model.vocabulary, dtype=object)
    for order, ngrams in enumerate(model.orders, 1):
        file.write(f"\n\\{order}-grams:\n")
        words = [vocabulary[ngrams.keys >> _BITS * place & _WORD_MASK] for place in reversed(range(order))]
        columns = [map("{:.6f}".format, ngrams.log_probs.tolist()), map(" ".join, zip(*words, strict=True))]
        if ngrams.log_backoffs is not None:
            columns.append(map("{:.6f}".format, ngrams.log_backoffs.tolist()))
        file.writelines("\t".join(row) + "\n" for row in zip(*columns, strict=True))
    file.write("\n\\end\\\n")
