"""Dependency strength: p(d|h), how likely a head word is to govern a relation (Filippova and Strube)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from compressor.models.relations import label
from compressor.syntax import ROOT, Sentence, Token

_PRIOR = 5  # a word's counts are smoothed with this many dependents' worth of its tag's
_FEWEST = 5  # dependents; a rarer word is known by its tag alone


@dataclass(frozen=True)
class DependencyStrength:
    counts: Mapping[str, Mapping[str, int]]  # by "TAG" and by "TAG lemma", then by relation

    @classmethod
    def estimate(cls, sentences: Iterable[Sentence]) -> "DependencyStrength":
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for index, token in enumerate(sentence.tokens):
                if token.head != ROOT:
                    for key in _keys(sentence.tokens[token.head]):
                        counts[key][label(sentence, index)] += 1
        return cls({key: dict(found) for key, found in counts.items() if found.total() >= _FEWEST})

    def probability(self, head: Token, relation: str) -> float:
        by_tag, by_word = (self.counts.get(key, {}) for key in _keys(head))
        prior = by_tag.get(relation, 0) / max(1, sum(by_tag.values()))
        return (by_word.get(relation, 0) + _PRIOR * prior) / (sum(by_word.values()) + _PRIOR)


def _keys(head: Token) -> tuple[str, str]:
    return head.upos, f"{head.upos} {head.lemma.lower()}"
