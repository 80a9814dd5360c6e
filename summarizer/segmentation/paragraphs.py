"""Cleans a text's characters, and turns its lines into paragraphs."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from summarizer.segmentation.kinds import list_marker, standalone_kind
from summarizer.segmentation.lexicon import DANGLING, OPENERS, has_stop, is_abbreviation, is_starter

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")
_SURROGATE = re.compile("[\ud800-\udfff]")

_WRAP_WIDTHS = range(30, 133)
_FULL = 0.8  # of the longest line: text set in a proportional font has a ragged count of characters


def split_paragraphs(text: str) -> list[str]:
    """Paragraphs with their white space folded. A heading or a list item is a paragraph too."""
    text = _SURROGATE.sub("\ufffd", _CONTROL.sub(" ", _INVISIBLE.sub("", text)))
    text = text.replace("\r\r\n", "\n").replace("\u2029", "\n\n")
    lines = (" ".join(line.split()) for line in _mark_indents(text.splitlines()))
    paragraphs: list[list[str]] = []
    for is_text, block in groupby(lines, key=bool):
        if is_text:
            first, *rest = _unwrap(list(block))
            if paragraphs and _continues_after_gap(paragraphs[-1], first[0]):
                paragraphs[-1] += first
            else:
                paragraphs.append(first)
            paragraphs += rest
    return [_join(paragraph) for paragraph in paragraphs]


def _mark_indents(lines: list[str]) -> Iterator[str]:
    """Put a blank line where an indented line begins a paragraph."""
    for previous, line in pairwise(["", *lines]):
        if line[:1].isspace() and not previous[:1].isspace() and _is_finished(previous.rstrip()):
            yield ""
        yield line


def _unwrap(lines: list[str]) -> Iterator[list[str]]:
    """Group the lines between two blank ones."""
    width = max(map(len, lines))
    pairs = list(pairwise(lines))
    full = [len(line) + 1 + len(_first_word(following)) > _FULL * width for line, following in pairs]
    # Wrapping shows as a full line that stops in mid-sentence. Lines of which none has a stop are a list.
    is_wrapped = (
        width in _WRAP_WIDTHS
        and any(map(has_stop, lines))
        and any(is_full and _is_cut(*pair) for is_full, pair in zip(full, pairs, strict=True))
    )
    paragraph = [lines[0]]
    for following, is_full in zip(lines[1:], full, strict=True):
        if _continues(paragraph, following, is_full=is_full and is_wrapped):
            paragraph.append(following)
        else:
            yield paragraph
            paragraph = [following]
    yield paragraph


def _continues(paragraph: list[str], following: str, *, is_full: bool) -> bool:
    line, word = paragraph[-1], _first_word(following)
    if marker := list_marker(following):
        # Wrapping can put a dash or a number at the start of a line.
        could_be_prose = marker in "-–—" or (marker[0].isdigit() and marker[:-1] != "1")
        in_prose = is_full and not list_marker(paragraph[0]) and not line.endswith(":")
        return could_be_prose and in_prose and not has_stop(line)
    if _dangles(line):
        return True
    if len(paragraph) == 1 and not is_full and standalone_kind(line):
        return False
    if word.lstrip(OPENERS)[:1].islower() and word.islower() and "://" not in word:
        return is_full or not _is_finished(line) or line[-1] != "."
    if has_stop(line):
        return is_full or not (_is_finished(line) or is_starter(word))
    if len(paragraph) > 1:
        return is_full or not (is_starter(word) or standalone_kind(following))
    if line.isupper() and not following.isupper():
        return False
    return is_full and not _begins_anew(following)


def _continues_after_gap(paragraph: list[str], following: str) -> bool:
    """Whether a blank line fell inside a sentence, as it does around a name once set in bold."""
    line, word = paragraph[-1], _first_word(following)
    if has_stop(line) or line.endswith(":") or list_marker(following) or list_marker(paragraph[0]):
        return False
    if standalone_kind(line) or standalone_kind(following):
        return False
    is_plain_word = word.rstrip(",.").isalpha() and word.islower()
    return is_plain_word or word in (",", ".") or (_dangles(line) and not is_starter(word))


def _is_cut(line: str, following: str) -> bool:
    if _is_finished(line):
        return False
    return _dangles(line) or not (_begins_anew(following) or standalone_kind(line))


def _begins_anew(line: str) -> bool:
    word = _first_word(line)
    return is_starter(word) and word != "I" and line.count(" ") > 1 and not line.isupper()


def _dangles(line: str) -> bool:
    last = line.rpartition(" ")[2]
    return (
        line.endswith(",")
        or last in DANGLING
        or (line.isupper() and last != "A" and last.lower() in DANGLING)
    )


def _is_finished(line: str) -> bool:
    return has_stop(line) and not is_abbreviation(line.rpartition(" ")[2])


def _first_word(line: str) -> str:
    return line.partition(" ")[0]


def _join(lines: list[str]) -> str:
    parts = [lines[0]]
    for line, following in pairwise(lines):
        # The hyphen stays: without a dictionary, "well-known" looks like "govern-ment".
        splits_word = line.endswith("-") and line[-2:-1].isalnum() and following[0].isalnum()
        parts += (
            [following]
            if splits_word and _first_word(following) not in ("and", "or", "to")
            else [" ", following]
        )
    return "".join(parts)
