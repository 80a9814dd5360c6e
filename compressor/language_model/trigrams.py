"""Scores all trigrams over a sentence with few calls to KenLM, by following its back-off structure."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import repeat

import kenlm
import numpy as np

from compressor.language_model.spelling import START


def score_ngrams(model: kenlm.Model, spelled: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """log10 P(j | i) at [i, j] for i < j, and log10 P(k | i, j) at [i, j, k] for i < j < k."""
    # A repeated word is scored once. Sorted by last position, the words after any point are a tail.
    positions: dict[str, list[int]] = {}
    for position, word in enumerate(spelled):
        positions.setdefault(word, []).append(position)
    words = sorted(positions, key=lambda word: positions[word][-1])
    places = [positions[word] for word in words]
    last = [found[-1] for found in places]
    size = len(words)

    score, full_score = model.BaseScore, model.BaseFullScore
    nothing, scratch, after_pair = kenlm.State(), kenlm.State(), kenlm.State()
    model.NullContextWrite(nothing)
    after_word = [kenlm.State() for _ in words]
    for word, state in zip(words, after_word, strict=True):
        score(nothing, word, state)

    bigrams = np.zeros((size, size))
    followers: list[list[int]] = []
    contexts: list[tuple[int, int, kenlm.State]] = []
    for a, state in enumerate(after_word):
        tail = bisect_right(last, places[a][0])
        row, known = [], []
        for b in range(tail, size):
            found = full_score(state, words[b], after_pair)
            row.append(found.log_prob)
            if found.ngram_length > 1:
                known.append(b)
                # KenLM's state forgets a first word that can change no later score.
                if after_pair != after_word[b]:
                    contexts.append((a, b, after_pair))
                    after_pair = kenlm.State()
        bigrams[a, tail:] = row
        followers.append(known)

    # KenLM hides back-off weights. But <s> follows no word, so scoring it always pays one.
    start_log_probs = [score(state, START, scratch) for state in after_word]
    follower_words = [[words[c] for c in known] for known in followers]
    scratches = repeat(scratch)
    pairs, weights, counts = [], [], []
    thirds: list[int] = []
    values: list[float] = []
    for a, b, state in contexts:
        pairs.append(a * size + b)
        weights.append(score(state, START, scratch) - start_log_probs[b])
        # A trigram can be in the model only if both of its bigrams are.
        middle = places[b][bisect_right(places[b], places[a][0])]
        skip = bisect_left(followers[b], bisect_right(last, middle))
        counts.append(len(followers[b]) - skip)
        thirds += followers[b][skip:]
        values += map(score, repeat(state), follower_words[b][skip:], scratches)

    cells = np.array(pairs, dtype=np.intp)
    backoffs = np.zeros((size, size))
    backoffs.put(cells, weights)
    trigrams = backoffs[:, :, None] + bigrams
    trigrams.put(np.repeat(cells * size, counts) + np.array(thirds, dtype=np.intp), values)

    rank = {word: index for index, word in enumerate(words)}
    order = np.array([rank[word] for word in spelled])
    return bigrams.take(order, 1).take(order, 0), trigrams.take(order, 2).take(order, 1).take(order, 0)
