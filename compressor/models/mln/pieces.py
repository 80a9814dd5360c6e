"""What the small encoder reads: BERT's word pieces, each with the traits of its token in the parse.

Stored weights depend on how a sentence is cut and on what each trait means, so never change either.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from compressor.parsing.spelling import plain_tokens
from compressor.syntax import ROOT, Sentence

_RUN = re.compile(r"[^\W_]+|\S")
_MOST_PIECES = 4  # of a token, so that any sentence short enough to compress fits the encoder
_LONGEST_PIECE = 18
_UNKNOWN_TRAIT = 0


class Inputs(NamedTuple):
    pieces: np.ndarray  # between the marks for the start and the end
    traits: np.ndarray  # a row for each piece
    firsts: list[int]  # for each token, the index of its first piece


def traits_of(sentence: Sentence) -> Iterator[tuple[str, ...]]:
    for index, token in enumerate(sentence.tokens):
        reach = 0 if token.head == ROOT else token.head - index
        yield (
            f"tag {token.xpos}",
            f"relation {token.deprel}",
            f"capital {token.text[0].isupper()}",
            f"head {reach > 0} {abs(reach).bit_length()}",
            f"size {len(sentence.subtrees[index]).bit_length()}",
            f"depth {len(sentence.ancestors[index])}",
        )


class Vocabulary:
    def __init__(self, pieces: Sequence[str], traits: Sequence[str]) -> None:
        self.pieces, self.traits = list(pieces), list(traits)
        self._piece_numbers = {piece: number for number, piece in enumerate(pieces)}
        self._trait_numbers = {trait: number for number, trait in enumerate(traits, _UNKNOWN_TRAIT + 1)}

    def inputs(self, sentence: Sentence) -> Inputs:
        pieces, rows, firsts = ["[CLS]"], [], []
        words = plain_tokens([token.text for token in sentence.tokens])
        for word, traits in zip(words, traits_of(sentence), strict=True):
            firsts.append(len(pieces))
            pieces += (found := self.cut(word)[:_MOST_PIECES])
            rows += [[self._trait_numbers.get(trait, _UNKNOWN_TRAIT) for trait in traits]] * len(found)
        numbers = [self._piece_numbers[piece] for piece in (*pieces, "[SEP]")]
        return Inputs(np.array(numbers), np.pad(rows, ((1, 1), (0, 0))), firsts)

    def cut(self, word: str) -> list[str]:
        """In lower case and without accents. A symbol such as £ stands apart. There is always a piece."""
        letters = unicodedata.normalize("NFD", word.lower())
        bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
        return [piece for run in _RUN.findall(bare) for piece in self._longest_first(run)] or ["[UNK]"]

    def _longest_first(self, run: str) -> list[str]:
        found, start = [], 0
        while start < len(run):
            for end in range(min(len(run), start + _LONGEST_PIECE), start, -1):
                if (piece := "##" * (start > 0) + run[start:end]) in self._piece_numbers:
                    break
            else:
                return ["[UNK]"]
            found.append(piece)
            start = end
        return found
