"""Aligns a compression that a person wrote as text with its source's tokens.

Matching is by characters, so it does not matter how either side was split. Capitals, the style of
quotation marks and dashes, a for an, ellipses and the final punctuation may differ.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate

from compressor.errors import InputError
from compressor.parsing.spelling import plain_text
from compressor.surface import is_word

_PENN = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}"}
_ARTICLES = ("a", "an")
_ELLIPSIS = "..."

Way = tuple[int, int, tuple[int, ...]]  # the cost of marks passed over, cuts, kept tokens


def align_text(tokens: Sequence[str], compression: str) -> tuple[bool, ...]:
    """Which tokens stay, with the fewest cuts. If deleting cannot give the text, an InputError says why."""
    shown, folded = compression.split(), [_fold(token) for token in tokens]
    runs = [_fold(run) for run in shown]
    text, ends = "".join(runs), list(accumulate(map(len, runs)))
    if not is_word(text):
        raise InputError("the compression has no word")
    tail = max(at for at, character in enumerate(text) if character.isalnum()) + 1
    spaces = {0, *ends}

    def is_boundary(at: int) -> bool:
        return at in spaces or not (text[at - 1].isalnum() and text[at].isalnum())

    # For each number of characters matched, the best way by its last token.
    ways: list[dict[int, Way]] = [{-1: (0, 0, ())}, *({} for _ in text)]

    def offer(at: int, last: int, way: Way) -> None:
        ways[at][last] = min(ways[at].get(last, way), way)

    for at in range(len(text)):
        if not ways[at]:
            continue
        matches = list(_matches(folded, text, at, tail))
        for last, (passed, cuts, path) in ways[at].items():
            for index, end in matches:
                if index == last + 1 or (index > last and is_boundary(at)):
                    offer(end, index, (passed, cuts + (index > last + 1), (*path, index)))
            if at >= tail:  # rather lose a stop than the quotation mark that it was moved into
                offer(at + 1, last, (passed + (1 if text[at] in ".!?" else 2), cuts, path))
            elif text.startswith(_ELLIPSIS, at):
                offer(at + len(_ELLIPSIS), last, (passed + 1, cuts, path))

    if not ways[-1]:
        reached = max(at for at, found in enumerate(ways) if found)
        stuck = next(index for index, end in enumerate(ends) if end > reached)
        start = reached
        while not is_boundary(start):
            start -= 1
        is_present = any(is_boundary(end) for _, end in _matches(folded, text, start, tail))
        cause = "is out of order or repeated" if is_present else "is not in the source"
        raise InputError(f"the compression is no pure deletion: {shown[stuck]!r} {cause}")
    *_, path = min((way[0], way[1] + (last < len(tokens) - 1), way[2]) for last, way in ways[-1].items())
    return tuple(index in path for index in range(len(tokens)))


def _matches(tokens: Sequence[str], text: str, at: int, tail: int) -> Iterator[tuple[int, int]]:
    """The tokens that can stand at this place in the text, each with where it would end."""
    for index, token in enumerate(tokens):
        for spelling in _ARTICLES if token in _ARTICLES else (token,):
            if spelling and text.startswith(spelling, at):
                yield index, at + len(spelling)
        if at < tail and token.endswith(".") and token[:-1] == text[at:tail]:  # "U.S" that lost its stop
            yield index, tail


def _fold(text: str) -> str:
    plain = unicodedata.normalize("NFKC", plain_text(text)).casefold()
    plain = re.sub(r"``|''|[`'\"]", "'", _PENN.get(plain, plain))
    return re.sub(r"\s", "", re.sub(r"[-–—]+", "-", plain))
