"""The one syntax that every parser yields: a Universal Dependencies v2 tree with character offsets."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

ROOT = -1

_WORD = re.compile(r"(?<!\S)\S*?[^\W_]\S*")


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where the words are. A word is a run between white space that holds a letter or digit."""
    return [word.span() for word in _WORD.finditer(text)]


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


@dataclass(frozen=True, slots=True)
class Token:
    """A syntactic word. `text` is `Sentence.text[start:end]`, never empty and never white space."""

    text: str
    start: int
    end: int
    lemma: str
    upos: str
    xpos: str  # Penn Treebank tag
    head: int  # index in the sentence, or ROOT
    deprel: str  # with its subtype, as in "nsubj:pass"

    @property
    def relation(self) -> str:
        """The universal relation, without its subtype."""
        return self.deprel.partition(":")[0]


class Rival(NamedTuple):
    """An arc that the parser thought likely too, but did not choose."""

    dependent: int
    head: int  # or ROOT
    is_bound: bool  # the head could not do without it, as with a subject or an object


@dataclass(frozen=True)
class Sentence:
    """A tree with exactly one root, whose tokens cover all of `text` but its white space."""

    text: str
    tokens: tuple[Token, ...]
    rivals: tuple[Rival, ...] = ()  # not every parser tells them

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def root(self) -> int:
        return next(index for index, token in enumerate(self.tokens) if token.head == ROOT)

    @cached_property
    def children(self) -> tuple[tuple[int, ...], ...]:
        found: list[list[int]] = [[] for _ in self.tokens]
        for index, token in enumerate(self.tokens):
            if token.head != ROOT:
                found[token.head].append(index)
        return tuple(map(tuple, found))

    @cached_property
    def ancestors(self) -> tuple[tuple[int, ...], ...]:
        """For each token its head, that token's head, and so on up to the root."""
        chains: list[tuple[int, ...]] = [()] * len(self.tokens)
        pending = [self.root]
        for head in pending:
            for child in self.children[head]:
                chains[child] = (head, *chains[head])
                pending.append(child)
        return tuple(chains)

    @cached_property
    def subtrees(self) -> tuple[tuple[int, ...], ...]:
        """For each token, itself and its descendants in the order of the text."""
        found: list[list[int]] = [[] for _ in self.tokens]
        for index, chain in enumerate(self.ancestors):
            for member in (index, *chain):
                found[member].append(index)
        return tuple(map(tuple, found))


def has_child(sentence: Sentence, head: int, *relations: str) -> bool:
    return any(sentence.tokens[child].relation in relations for child in sentence.children[head])
