"""The members and counts that "both", "the trio" and "twelve of them" take from the sentence before."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from compressor.syntax import Sentence
from summarizer.discourse.pronouns import Place

_NOUNS = ("NOUN", "PROPN", "NUM")
_NEAR = 5  # tokens
_PAIRS = frozenset({"pair", "duo", "trio"})
_OF_THEM = re.compile(
    r"^\W*(?:Of (?:them|those|these)\b|(?:[\w%,.-]+ ){1,3}of (?:them|those|these) (?!who|that))"
)


def members_meant(sentences: Sequence[Sentence]) -> Iterator[Place]:
    """The last noun of each list, since any of them may be the one that is counted."""
    for number, (before, sentence) in enumerate(pairwise(sentences)):
        if any(_counts_others(sentence, index) for index in range(len(sentence))):
            lasts = {token.head: at for at, token in enumerate(before.tokens) if token.relation == "conj"}
            yield from ((number, at) for at in lasts.values() if before.tokens[at].upos in _NOUNS)


def _counts_others(sentence: Sentence, index: int) -> bool:
    """With a list of its own before or after it, a word counts that."""
    tokens = sentence.tokens
    word = tokens[index].text.lower()
    if word != "both" and not (word in _PAIRS and index and tokens[index - 1].text.lower() == "the"):
        return False
    opens_list = tokens[index].deprel == "cc:preconj" or "and" in (at.text for at in tokens[index:][:_NEAR])
    return not opens_list and all(token.relation != "conj" for token in tokens[:index])


def totals_meant(sentences: Sequence[Sentence]) -> Iterator[Place]:
    """The last figure before a share "of them"."""
    for number, (before, sentence) in enumerate(pairwise(sentences)):
        if _OF_THEM.match(sentence.text):
            figures = [at for at, token in enumerate(before.tokens) if token.upos == "NUM"]
            yield from ((number, at) for at in figures[-1:])
