"""Finds a sentence's quotations and brackets, also those that begin or end in another sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from compressor.syntax import Sentence

DOUBLE, SINGLE = '"', "'"
_OPENERS = {"“": DOUBLE, "``": DOUBLE, "„": DOUBLE, "«": DOUBLE, "‘": SINGLE, "`": SINGLE}
_OPENERS |= {"(": "(", "-LRB-": "(", "[": "[", "-LSB-": "[", "{": "{"}
_CLOSERS = {"”": DOUBLE, "''": DOUBLE, "»": DOUBLE, "’": SINGLE}
_CLOSERS |= {")": "(", "-RRB-": "(", "]": "[", "-RSB-": "[", "}": "{"}
_LONGEST_QUOTATION = 10  # sentences; past that, the closing mark was forgotten
_SHORT_YEAR = re.compile(r"\d0s\b|(?<= (?:of|in) .)\d\d\b|\d\d\b[^'’]*$")  # the '90s, the class of '05
_MARK_CHARACTERS = '"“”«»()[]{}'


@dataclass(frozen=True)
class Enclosure:
    """`opener` and `closer` are tokens, or None where the mark is in another sentence or is missing."""

    kind: str
    opener: int | None
    closer: int | None
    inside: range

    @property
    def is_quotation(self) -> bool:
        return self.kind in (DOUBLE, SINGLE)


def quoted_tokens(enclosures: Sequence[Enclosure]) -> set[int]:
    return {index for found in enclosures if found.is_quotation for index in found.inside}


def find_enclosures(sentence: Sentence, already_open: Sequence[str] = ()) -> list[Enclosure]:
    found: list[Enclosure] = []
    pending: list[tuple[str, int | None]] = [(kind, None) for kind in already_open]

    def finish(kind: str, opener: int | None, closer: int | None) -> None:
        inside = range(0 if opener is None else opener + 1, len(sentence) if closer is None else closer)
        found.append(Enclosure(kind, opener, closer, inside))

    for index in range(len(sentence)):
        for kind, opens in _marks(sentence, index, [kind for kind, _ in pending]):
            waiting = next((entry for entry in reversed(pending) if entry[0] == kind), None)
            if opens:
                if waiting == (kind, None):
                    pending.remove(waiting)  # an earlier sentence forgot to close it
                pending.append((kind, index))
            elif waiting:
                at = pending.index(waiting)
                # A single mark left open inside was an apostrophe.
                pending[at:] = [entry for entry in pending[at + 1 :] if entry[0] != SINGLE]
                finish(kind, waiting[1], index)
            elif kind != SINGLE:  # alone, that is an apostrophe
                finish(kind, None, index)
    for kind, opener in pending:
        finish(kind, opener, None)
    return found


def enclosures_of(paragraph: Sequence[Sentence]) -> list[list[Enclosure]]:
    """A quotation runs on into later sentences if one of the next few has a mark, or ends the paragraph."""
    found: list[list[Enclosure]] = []
    running: list[str] = []
    for index, sentence in enumerate(paragraph):
        found.append(find_enclosures(sentence, running))
        ahead = paragraph[index + 1 : index + 1 + _LONGEST_QUOTATION]
        running = [
            quotation.kind
            for quotation in found[-1]
            if quotation.closer is None and quotation.is_quotation and _runs_on(quotation.kind, ahead)
        ]
    return found


def _runs_on(kind: str, ahead: Sequence[Sentence]) -> bool:
    for sentence in ahead:
        for other in find_enclosures(sentence, [kind]):
            if other.kind == kind and (other.opener is not None or other.closer is not None):
                # A quotation of several paragraphs opens again at the start of each.
                return other.opener is None or (other.opener == 0 and kind == DOUBLE)
    return kind == DOUBLE and len(ahead) < _LONGEST_QUOTATION


def _marks(sentence: Sentence, index: int, pending: Sequence[str]) -> list[tuple[str, bool]]:
    """The kind of each mark in a token, and whether it opens. A tokenizer may leave one stuck to a word."""
    token = sentence.tokens[index]
    if token.text.isalnum():
        return []
    if token.text in _OPENERS or token.text in _CLOSERS or token.text == SINGLE:
        marks = [(token.text, token.start)]
    else:
        marks = [(mark, token.start + at) for at, mark in enumerate(token.text) if mark in _MARK_CHARACTERS]

    found = []
    for mark, start in marks:
        kind = _OPENERS.get(mark) or _CLOSERS.get(mark) or mark
        before, after = sentence.text[start - 1 : start], sentence.text[start + len(mark) :][:1]
        free_before, free_after = not before.strip() or before in "([“‘—–", not after.strip()
        if mark in (DOUBLE, SINGLE) or (mark == "''" and free_before and not free_after):
            if free_before != free_after:
                opens = free_before
            else:
                opens = kind not in pending and (kind == DOUBLE and (free_before or after.isalnum()))
        else:
            opens = mark in _OPENERS
        if kind == SINGLE and _SHORT_YEAR.match(sentence.text, start + 1):
            continue
        if kind == SINGLE and not opens and token.xpos == "POS" and _closes_later(sentence, index):
            continue
        found.append((kind, opens))
    return found


def _closes_later(sentence: Sentence, index: int) -> bool:
    return any(token.text in ("'", "’") for token in sentence.tokens[index + 1 :])
