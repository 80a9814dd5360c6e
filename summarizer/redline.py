"""A source sentence in pieces, each kept or struck."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from compressor.types import Compression
from summarizer.types import BriefSentence

_PIECE = re.compile(r"\w+|\S")


class Piece(NamedTuple):
    space: str  # what comes between the piece before and this one
    text: str
    kept: bool
    salience: float


def pieces_of(sentence: Compression, part: BriefSentence | None = None) -> list[Piece]:
    """The sentence's tokens, under its own decisions or as a brief has cut it."""
    if not sentence.tokens:
        return infer_pieces(sentence.source_text, (part or sentence).text)
    found, end, source = [], 0, sentence.source_text
    for token, kept in zip(sentence.tokens, (part or sentence).keep, strict=True):
        start = source.index(token.text, end)
        found.append(Piece(source[end:start], token.text, kept, token.salience))
        end = start + len(token.text)
    return found


def infer_pieces(source: str, output: str) -> list[Piece]:
    """For a sentence without a token audit: its cuts, found by comparing the two texts."""
    matches = list(_PIECE.finditer(source))
    matcher = SequenceMatcher(
        None, [_fold(match[0]) for match in matches], list(map(_fold, _PIECE.findall(output))), autojunk=False
    )
    kept = {start + n for start, _, size in matcher.get_matching_blocks() for n in range(size)}
    ends = [0, *(match.end() for match in matches)]
    return [Piece(source[ends[n] : m.start()], m[0], n in kept, 0.0) for n, m in enumerate(matches)]


def _fold(word: str) -> str:
    """A cut may change the capital or the article of the word beside it."""
    return "a" if word.lower() == "an" else word.lower()


def stretches(pieces: Sequence[Piece]) -> list[tuple[bool, range]]:
    """The runs of pieces that are all kept or all struck."""
    runs = ((kept, list(found)) for kept, found in groupby(range(len(pieces)), lambda at: pieces[at].kept))
    return [(kept, range(found[0], found[-1] + 1)) for kept, found in runs]


def text_of(pieces: Sequence[Piece], span: range) -> str:
    return "".join(pieces[at].space + pieces[at].text for at in span).lstrip()
