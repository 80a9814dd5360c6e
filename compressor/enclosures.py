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
# In sentences; past that, the closing mark was forgotten. A single mark far off is more likely an apostrophe.
_LONGEST_QUOTATION = {DOUBLE: 50, SINGLE: 10}
_NEARBY = 10  # sentences
# What follows an apostrophe: the '90s, the class of '05, 'til noon
_ELISION = re.compile(r"\d0s\b|(?<= (?:of|in) .)\d\d\b|\d\d\b[^'’]*$|(?:til|[Tt]is|[Tt]was|bout|n)\b")
_LIKE_AN_APOSTROPHE = re.compile(r"(?<=s)['’](?= \w)|(?<=in)['’](?= \w)")  # "the boys' coach", "goin' home"
_PAUSE = re.compile(r"[,;:.!?)](?![.\w])")
_LIKE_INCHES = re.compile(r'(?<=\d)["”]')
# A mark that surely opens, or else one that surely closes.
_SURE_MARKS = {
    DOUBLE: re.compile(r'(?<![^\s(\[])["“](?=\S)|(?P<closer>(?<=[^\s\d])["”])'),
    SINGLE: re.compile(r"(?<![^\s(\[])['‘](?=[^\s\d])|(?P<closer>(?<=[.,!?])['’](?!\w))"),
}
_MARK_CHARACTERS = '"“”«»()[]{}'


@dataclass(frozen=True)
class Enclosure:
    """`opener` and `closer` are tokens, or None where the mark is in another sentence or is missing."""

    kind: str
    opener: int | None
    closer: int | None
    inside: range
    is_reopened: bool = False  # its mark only begins a later paragraph of one quotation

    @property
    def is_quotation(self) -> bool:
        return self.kind in (DOUBLE, SINGLE)


def quoted_tokens(enclosures: Sequence[Enclosure]) -> set[int]:
    return {index for found in enclosures if found.is_quotation for index in found.inside}


def find_enclosures(
    sentence: Sentence, already_open: Sequence[str] = (), sequel: str = ""
) -> list[Enclosure]:
    """`sequel` is the text that follows, which may hold a quotation's true end."""
    found: list[Enclosure] = []
    pending: list[tuple[str, int | None]] = [(kind, None) for kind in already_open]

    def finish(kind: str, opener: int | None, closer: int | None) -> None:
        inside = range(0 if opener is None else opener + 1, len(sentence) if closer is None else closer)
        found.append(Enclosure(kind, opener, closer, inside, opener == 0 and kind in already_open))

    for index in range(len(sentence)):
        for kind, opens in _marks(sentence, index, [kind for kind, _ in pending], sequel):
            waiting = next((entry for entry in reversed(pending) if entry[0] == kind), None)
            if not (opens or waiting) and kind == DOUBLE and pending and pending[-1][0] == SINGLE:
                kind, waiting = SINGLE, pending[-1]  # the two marks do not match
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


def enclosures_of(sentences: Sequence[Sentence], paragraphs: Sequence[object] = ()) -> list[list[Enclosure]]:
    """`paragraphs` names the paragraph of each sentence, if there are several."""
    names = paragraphs or [0] * len(sentences)
    found: list[list[Enclosure]] = []
    running: list[str] = []
    for index, sentence in enumerate(sentences):
        span = slice(index + 1, index + 1 + _LONGEST_QUOTATION[DOUBLE])
        ahead = sentences[span]
        found.append(find_enclosures(sentence, running, _text_of(ahead)))
        in_paragraph = list(names[span]).count(names[index])
        running = [
            quotation.kind
            for quotation in found[-1]
            if quotation.closer is None and quotation.is_quotation
            if _runs_on(quotation.kind, ahead, in_paragraph)
        ]
    return found


def _text_of(sentences: Sequence[Sentence]) -> str:
    return " ".join(sentence.text for sentence in sentences[:_NEARBY])


def _runs_on(kind: str, ahead: Sequence[Sentence], in_paragraph: int) -> bool:
    """It does if a later sentence closes it or opens it again, or else to the end of a short paragraph."""
    for number, sentence in enumerate(ahead[: _LONGEST_QUOTATION[kind]]):
        marked = (
            other
            for other in find_enclosures(sentence, [kind], _text_of(ahead[number + 1 :]))
            if other.kind == kind and (other.opener is not None or other.closer is not None)
        )
        if (first := next(marked, None)) is None:
            continue
        if first.opener is None:
            return True
        # A quotation of several paragraphs opens again at the start of each.
        is_reopened = first.opener == 0
        if number < in_paragraph or (is_reopened and number == in_paragraph):
            return is_reopened
        break
    return kind == DOUBLE and 0 < in_paragraph < _NEARBY


def _marks(sentence: Sentence, index: int, pending: Sequence[str], sequel: str) -> list[tuple[str, bool]]:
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
        is_at_an_edge = free_before != free_after and (free_after or after.isalnum())
        if mark in ("“", "”", "`") and is_at_an_edge:
            opens = free_before  # whichever way it faces, as in „so“ or `so`
        elif mark == "“" and kind in pending and not free_before and _PAUSE.match(sentence.text, start + 1):
            opens = False
        elif mark in (DOUBLE, SINGLE) or (mark == "''" and free_before and not free_after):
            if free_before != free_after:
                opens = free_before
            else:
                opens = kind not in pending and (kind == DOUBLE and (free_before or after.isalnum()))
        else:
            opens = mark in _OPENERS
        if kind == SINGLE and _ELISION.match(sentence.text, start + 1):
            continue
        if kind == SINGLE and not opens and token.xpos == "POS" and _closes_later(sentence, index):
            continue
        is_inches = _LIKE_INCHES.match(sentence.text, start) and not opens
        if is_inches and kind not in pending:
            continue
        is_doubtful = is_inches or _LIKE_AN_APOSTROPHE.match(sentence.text, start)
        if is_doubtful and _is_still_open(kind, f"{sentence.text} {sequel}", start + 1):
            continue
        found.append((kind, opens))
    return found


def _is_still_open(kind: str, text: str, start: int) -> bool:
    following = _SURE_MARKS[kind].search(text, start)
    return following is not None and following["closer"] is not None


def _closes_later(sentence: Sentence, index: int) -> bool:
    return any(token.text in ("'", "’") for token in sentence.tokens[index + 1 :])
