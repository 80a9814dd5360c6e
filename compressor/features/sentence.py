"""The features of one sentence: scored under given weights, or counted for a given output."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numba import njit

from compressor.evidence import Evidence
from compressor.features.attributes import TOKEN_ATTRIBUTES, describe
from compressor.features.hashing import SLOT_BITS, code, keys_of, score_factors, slots_of
from compressor.features.pairs import describe_pairs
from compressor.features.templates import Templates

# The real-valued features have slots of their own, after the hashed ones.
LANGUAGE_MODEL_SLOT, TF_IDF_SLOT, UNCUT_TRIGRAM_SLOT, SLOTS = range(2**SLOT_BITS, 2**SLOT_BITS + 4)
_DEPREL = TOKEN_ATTRIBUTES.index("deprel")


class SentenceFeatures:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        tokens, width = evidence.sentence.tokens, len(TOKEN_ATTRIBUTES)
        rows = [("<start>",) * width, *describe(evidence.sentence, evidence.salience), ("<end>",) * width]
        self.codes = np.fromiter(map(code, chain.from_iterable(rows)), np.int64).reshape(-1, width)
        self.heads = np.array([0, *(token.head + 1 for token in tokens), 0])
        self._is_mark = np.array([False, *(token.upos == "PUNCT" for token in tokens), False])
        self.tf_idf = np.array(evidence.salience.tf_idf)

    def pairs(self) -> np.ndarray:
        return describe_pairs(self.heads, self.codes[:, _DEPREL].copy(), self._is_mark)

    def scores(
        self, templates: Templates, weights: np.ndarray, scales: np.ndarray, bigrams: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
        """Token, trigram and arc scores. Only trigrams made of `bigrams` are scored."""
        size, pairs = len(self.codes), self.pairs()
        tokens, gaps, trigrams, arcs = _all_factors(bigrams, self.heads)

        def scored(group: str, factors: np.ndarray) -> np.ndarray:
            keys = keys_of(group, getattr(templates, group), self.codes)
            return score_factors(keys, pairs, factors, weights, scales)

        fluency, salience, fidelity = (weights[LANGUAGE_MODEL_SLOT:] * scales).sum(axis=1)
        token_scores = scored("token", tokens) + salience * self.tf_idf
        trigram_scores = _spread(
            gaps,
            scored("bigram", gaps),
            trigrams,
            scored("trigram", trigrams),
            fluency,
            self.evidence.log_probs_of(bigrams),
        )
        first = np.arange(size - 2)
        trigram_scores[first, first + 1, first + 2] += fidelity
        if not templates.arc:
            return token_scores, trigram_scores, None
        arc_scores = np.full((size - 1, size - 1), -np.inf)
        arc_scores[arcs[:, 0], arcs[:, 1]] = scored("arc", arcs)
        return token_scores, trigram_scores, arc_scores

    def counts(
        self, templates: Templates, keep: Sequence[bool], heads: Sequence[int | None]
    ) -> tuple[np.ndarray, np.ndarray]:
        """The slots of an output's features, with repeats, and their values."""
        factors, pairs = output_factors(keep, heads), self.pairs()
        slots = [
            slots_of(keys_of(group, getattr(templates, group), self.codes), pairs, factors[group]).ravel()
            for group in Templates._fields
        ]
        found = np.concatenate([*slots, [LANGUAGE_MODEL_SLOT, TF_IDF_SLOT, UNCUT_TRIGRAM_SLOT]])
        values = np.ones(len(found))
        values[-3] = self.evidence.log_probs[tuple(factors["trigram"].T)].sum(dtype=np.float64)
        values[-2] = self.tf_idf[np.array(keep)].sum()
        values[-1] = (factors["trigram"][:, 2] - factors["trigram"][:, 0] == 2).sum()
        return found, values


def output_factors(keep: Sequence[bool], heads: Sequence[int | None]) -> dict[str, np.ndarray]:
    """For each group of templates, the rows (a, b, c) of positions that an output holds."""
    path = [0, *(token + 1 for token, kept in enumerate(keep) if kept), len(keep) + 1]
    rows = {
        "token": [(position, 0, 0) for position in path[1:-1]],
        "bigram": [(path[at], path[at + 1], 0) for at in range(len(path) - 1)],
        "trigram": [tuple(path[at : at + 3]) for at in range(len(path) - 2)],
        "arc": [(head + 1, token + 1, 0) for token, head in enumerate(heads) if head is not None],
    }
    return {group: np.array(found, np.int64).reshape(-1, 3) for group, found in rows.items()}


@njit(cache=True)
def _all_factors(bigrams: np.ndarray, heads: np.ndarray) -> tuple[np.ndarray, ...]:
    size = len(heads)
    tokens, gaps = np.zeros((size - 2, 3), np.int64), np.zeros((size * size, 3), np.int64)
    trigrams, arcs = np.empty((size**3 // 6, 3), np.int64), np.zeros((size * size, 3), np.int64)
    gap_count = trigram_count = arc_count = 0
    for a in range(size - 1):
        if a:
            tokens[a - 1, 0] = a
        for b in range(1, size):
            if b < size - 1 and b != a and heads[a] != b:  # every arc but an inverted one
                arcs[arc_count, 0], arcs[arc_count, 1] = a, b
                arc_count += 1
            if a < b and bigrams[a, b]:
                gaps[gap_count, 0], gaps[gap_count, 1] = a, b
                gap_count += 1
                for c in range(b + 1, size):
                    if bigrams[b, c]:
                        trigrams[trigram_count, 0], trigrams[trigram_count, 1], trigrams[trigram_count, 2] = (
                            a,
                            b,
                            c,
                        )
                        trigram_count += 1
    return tokens, gaps[:gap_count], trigrams[:trigram_count], arcs[:arc_count]


@njit(cache=True)
def _spread(
    gaps: np.ndarray,
    gap_scores: np.ndarray,
    trigrams: np.ndarray,
    trigram_scores: np.ndarray,
    fluency: float,
    log_probs: np.ndarray,
) -> np.ndarray:
    """Each trigram takes the score of its last bigram, and the output's first takes both."""
    by_gap, scores = np.zeros(log_probs.shape[:2]), np.zeros(log_probs.shape)
    for row in range(len(gaps)):
        by_gap[gaps[row, 0], gaps[row, 1]] = gap_scores[row]
    for row in range(len(trigrams)):
        a, b, c = trigrams[row, 0], trigrams[row, 1], trigrams[row, 2]
        opening = by_gap[a, b] if a == 0 else 0.0
        scores[a, b, c] = trigram_scores[row] + opening + by_gap[b, c] + fluency * log_probs[a, b, c]
    return scores
