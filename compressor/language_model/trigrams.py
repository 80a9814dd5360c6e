"""Scores all trigrams over a sentence with few calls to KenLM, by following its back-off structure."""

from collections.abc import Iterable, Sequence
from itertools import repeat, starmap
from operator import attrgetter, ne

import kenlm
import numpy as np

from compressor.language_model.spelling import START


def score_ngrams(
    model: kenlm.Model, spelled: Sequence[str], wanted: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """log10 P(j | i) at [i, j] for i < j, and log10 P(k | i, j) at [i, j, k] for i < j < k.

    With `wanted`, only those pairs of positions, and the trigrams made of them, are right.
    """
    # A repeated word is scored once: a, b and c below count distinct words, not positions.
    ranks: dict[str, int] = {}
    order = np.array([ranks.setdefault(word, len(ranks)) for word in spelled])
    words, size = _objects(ranks), len(ranks)
    next_place = _next_places(order, size)
    first_place = np.unique(order, return_index=True)[1]

    nothing = kenlm.State()
    model.NullContextWrite(nothing)
    after_word = _new_states(size)
    for word, state in zip(words, after_word, strict=True):
        model.BaseScore(nothing, word, state)

    second_place = next_place[first_place]
    if wanted is None:
        is_wanted = second_place < len(order)
    else:
        is_wanted = np.zeros((size, size), dtype=bool)
        is_wanted[tuple(order[places] for places in np.nonzero(wanted))] = True
    a, b = np.nonzero(is_wanted)
    after_pair = _new_states(len(a))
    found = list(map(model.BaseFullScore, after_word[a], words[b], after_pair))
    bigrams, is_known = np.zeros((size, size)), np.zeros((size, size), dtype=bool)
    bigrams[a, b] = np.fromiter(map(attrgetter("log_prob"), found), float)
    is_known[a, b] = np.fromiter(map(attrgetter("ngram_length"), found), int) > 1

    # KenLM's state forgets a first word that can change no later score.
    matters = np.fromiter(map(ne, after_pair, after_word[b]), bool)
    a, b, after_pair = a[matters], b[matters], after_pair[matters]
    # KenLM hides back-off weights. But <s> follows no word, so scoring it always pays one.
    backoffs = np.zeros((size, size))
    backoffs[a, b] = _scores(model, after_pair, repeat(START)) - _scores(model, after_word, repeat(START))[b]
    trigrams = backoffs[:, :, None] + bigrams

    # A trigram can be in the model only if both of its bigrams are.
    pair, c = np.nonzero(is_known[b] & (next_place[second_place[a, b]] < len(order)))
    trigrams[a[pair], b[pair], c] = _scores(model, after_pair[pair], words[c])
    return bigrams.take(order, 1).take(order, 0), trigrams.take(order, 2).take(order, 1).take(order, 0)


def _next_places(order: np.ndarray, size: int) -> np.ndarray:
    """Entry [i, w] is the first position after i that holds word w, or the length where none does."""
    places = np.full((len(order), size), len(order))
    later = np.arange(1, len(order))
    places[later - 1, order[1:]] = later
    return np.minimum.accumulate(places[::-1])[::-1]


def _scores(model: kenlm.Model, states: Iterable[kenlm.State], words: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(model.BaseScore, states, words, repeat(kenlm.State())), float)


def _new_states(count: int) -> np.ndarray:
    return _objects(starmap(kenlm.State, repeat((), count)))


def _objects(items: Iterable[object]) -> np.ndarray:
    return np.fromiter(items, object)
