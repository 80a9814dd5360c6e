"""What a spaCy model says of each piece, as plain values, which are quicker to read than its tokens."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Tagged = tuple[str, str, str]  # a piece's text, tag and label

_MOST_REMEMBERED = 50_000
# In en_core_web_sm, a rule that reads two pieces has one of these, or an expletive: "ain't", "let's".
_CONTRACTED = frozenset({"ai", "gon", "ta", "let", "c'm", "y", "y'"})


class Reading(NamedTuple):
    text: str
    tag: str
    label: str
    pos: str
    lemma: str
    head: int  # a root is its own head
    rivals: Sequence[tuple[int, str]] = ()  # other likely heads, each with its label


def readings_of(doc: "Doc") -> list[Reading]:
    return [Reading(t.text, t.tag_, t.dep_, t.pos_, t.lemma_, t.head.i) for t in doc]


class Lemmas:
    """The pipeline's rules for universal tags and lemmas. They are slow, so their answers are remembered."""

    def __init__(self, pipeline: "Language") -> None:
        self._pipeline = pipeline
        self._known: dict[Tagged, tuple[str, str]] = {}

    def of(self, sentences: Sequence[Sequence[Tagged]]) -> list[list[tuple[str, str]]]:
        """For each piece, its universal tag and its lemma."""
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        is_plain = [
            not any(label == "expl" or text.lower() in _CONTRACTED for text, _, label in pieces)
            for pieces in sentences
        ]
        plain = (
            piece for pieces, holds in zip(sentences, is_plain, strict=True) if holds for piece in pieces
        )
        if new := [piece for piece in dict.fromkeys(plain) if piece not in self._known]:
            self._known.update(zip(new, self._by_rule(new), strict=True))
        return [
            [self._known[piece] for piece in pieces] if holds else self._by_rule(pieces)
            for pieces, holds in zip(sentences, is_plain, strict=True)
        ]

    def _by_rule(self, pieces: Sequence[Tagged]) -> list[tuple[str, str]]:
        from spacy.tokens import Doc

        words, tags, labels = map(list, zip(*pieces, strict=True))
        doc = Doc(self._pipeline.vocab, words=words, tags=tags, deps=labels)
        for name in ("attribute_ruler", "lemmatizer"):
            doc = self._pipeline.get_pipe(name)(doc)
        return [(token.pos_, token.lemma_) for token in doc]
