"""How close one compression is to its references, by the measures of the two papers.

Every score is a share from 0 to 1, averaged over the references, or None where neither side has anything
to count. A corpus's figure is `mean_of` its sentences' scores.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import compress
from statistics import fmean
from typing import NamedTuple

from compressor.syntax import ROOT, Sentence

ORDERS = (1, 2, 3, 4)


class Overlap(NamedTuple):
    precision: float
    recall: float
    f1: float


def mean_of(scores: Iterable[float | None]) -> float | None:
    defined = [score for score in scores if score is not None]
    return fmean(defined) if defined else None


def overlap(output: Iterable[Hashable], references: Iterable[Iterable[Hashable]]) -> Overlap | None:
    """Of multisets. An item that occurs twice must be matched twice."""
    found, scores = Counter(output), []
    for wanted in map(Counter, references):
        if total := found.total() + wanted.total():
            both = (found & wanted).total()
            scores.append((both / (found.total() or 1), both / (wanted.total() or 1), 2 * both / total))
    return Overlap(*map(fmean, zip(*scores, strict=True))) if scores else None


def kept_tokens(sentence: Sentence, keep: Sequence[bool]) -> list[str]:
    return [token.text for token, kept in zip(sentence.tokens, keep, strict=True) if kept]


def ngram_f1(output: Sequence[str], references: Iterable[Sequence[str]], n: int) -> float | None:
    """Over tokens in lower case, punctuation included."""
    found = overlap(_ngrams(output, n), (_ngrams(reference, n) for reference in references))
    return None if found is None else found.f1


def _ngrams(tokens: Sequence[str], n: int) -> list[tuple[str, ...]]:
    lowered = [token.lower() for token in tokens]
    return [tuple(lowered[start : start + n]) for start in range(len(lowered) - n + 1)]


def content_words(
    sentence: Sentence, keep: Sequence[bool], references: Iterable[Sequence[bool]]
) -> Overlap | None:
    """Over the nouns and verbs, which are the tokens tagged NN* or VB* in the source sentence."""

    def content(kept: Sequence[bool]) -> list[str]:
        return [t.text.lower() for t in compress(sentence.tokens, kept) if t.xpos.startswith(("NN", "VB"))]

    return overlap(content(keep), map(content, references))


def dependency_f1(output: Sentence, references: Iterable[Sentence]) -> float | None:
    """Over labelled relations (Riezler et al. 2003). Each argument is a fresh parse of a compression."""
    found = overlap(relations(output), map(relations, references))
    return None if found is None else found.f1


def relations(sentence: Sentence) -> list[tuple[str, str, str]]:
    """Label, head and dependent. As in Stanford dependencies, the root counts and punctuation does not."""
    words = [token.text.lower() for token in sentence.tokens]
    return [
        (token.deprel, "" if token.head == ROOT else words[token.head], word)
        for token, word in zip(sentence.tokens, words, strict=True)
        if token.relation != "punct"
    ]


def compression_rate(keep: Sequence[bool]) -> float:
    """The share of tokens that are kept."""
    return sum(keep) / len(keep)


def gold_length(references: Sequence[Sequence[bool]]) -> int:
    """The references' mean number of tokens, at which Thadani and McKeown compare systems."""
    return max(1, round(fmean(map(sum, references))))
