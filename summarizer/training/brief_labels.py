"""Labelled briefs. As with cuts, a sentence is named by its digest, and what it lost by offsets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from compressor.syntax import Sentence
from summarizer.training.labels import checked_lines, digest

Excerpt = tuple[int, tuple[bool, ...]]  # a sentence's number among its document's, and the tokens kept

CLEAR, ROUGH, PUZZLING = range(3)
_PART = r"[0-9a-f]{12}(?:,\d+-\d+)*:[0-2]"
_LINE = re.compile(rf"{_PART}(?:\s+{_PART})*\s*")


class Part(NamedTuple):
    digest: str
    gaps: tuple[tuple[int, int], ...]
    label: int

    def __str__(self) -> str:
        return ",".join([self.digest, *(f"{start}-{end}" for start, end in self.gaps)]) + f":{self.label}"


Briefs = dict[str, list[list[Part]]]  # by the digest of their first sentence


def part_of(sentence: Sentence, keep: Sequence[bool], label: int) -> Part:
    runs = groupby(zip(sentence.tokens, keep, strict=True), key=lambda pair: pair[1])
    gone = ([token for token, _ in run] for stays, run in runs if not stays)
    return Part(digest(sentence.text), tuple((run[0].start, run[-1].end) for run in gone), label)


def read_brief_labels(path: Path) -> Briefs:
    briefs: Briefs = {}
    for line in checked_lines(path, _LINE, "sentences such as 0123456789ab,4-17:0"):
        parts = [Part(text[:12], tuple(_gaps(text[12:])), int(text[-1])) for text in line.split()]
        briefs.setdefault(parts[0].digest, []).append(parts)
    return briefs


def _gaps(text: str) -> Iterator[tuple[int, int]]:
    return ((int(start), int(end)) for start, end in re.findall(r"(\d+)-(\d+)", text))


def labelled_briefs(
    sentences: Sequence[Sentence], briefs: Briefs
) -> Iterator[tuple[tuple[Excerpt, ...], list[int]]]:
    """Those made of one document's sentences, with the label of each part."""
    numbers = {digest(sentence.text): at for at, sentence in reversed(list(enumerate(sentences)))}
    for parts in (parts for key in numbers for parts in briefs.get(key, ())):
        if all(part.digest in numbers for part in parts):
            places = [numbers[part.digest] for part in parts]
            keeps = (_kept(sentences[at], part.gaps) for at, part in zip(places, parts, strict=True))
            yield tuple(zip(places, keeps, strict=True)), [part.label for part in parts]


def _kept(sentence: Sentence, gaps: Iterable[tuple[int, int]]) -> tuple[bool, ...]:
    return tuple(not any(start <= token.start < end for start, end in gaps) for token in sentence.tokens)
