"""Puts back the spaces that a scraper lost after a stop or a colon."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from summarizer.segmentation import lexicon
from summarizer.segmentation.lexicon import CLOSERS, is_abbreviation, is_starter, quote_state

_GLUED = re.compile(
    r"""([^\W_]{1,30})[)%'’"”]?[.!?]([’”)]{0,2})("?)(?=[“‘]?((?:O['’])?[A-Z][A-Za-z]{0,30}))"""
)
_ADDRESS = re.compile(r"://|@|^\W*www\.|\.\w{2,3}/", re.IGNORECASE)
_ENDINGS = ("com", "org", "net", "gov", "edu", "co", "io", "tv", "pdf", "exe")  # of an address or file
_GLUED_SPEECH = re.compile(r"""(?<=[a-z]{2}:)(?=['‘"“][A-Z])""")
_GLUED_COUNT = re.compile(r"([a-z]{3,}\.)(\d[\d,]*)")
_GLUED_NOTE = re.compile(rf"""(.*[^\W_][.!?]["'”’]?)({lexicon.FOOTNOTE})""")
_LONGEST_WORD = 120


def restore_spaces(words: list[str]) -> Iterator[str]:
    is_quoted = False
    for word in (part for pair in pairwise([*words, ""]) for part in _unglued(*pair)):
        start = 0
        if _may_be_glued(word):
            for found in _GLUED.finditer(word):
                if _lacks_space(found):
                    closes = is_quoted != (word.count('"', start, found.start(3)) % 2 == 1)
                    end = found.end(3 if closes else 2)
                    yield word[start:end]
                    is_quoted = quote_state(word[start:end], is_quoted)
                    start = end
        yield word[start:]
        is_quoted = quote_state(word[start:], is_quoted)


def _may_be_glued(word: str) -> bool:
    return not word[:-1].isalnum() and len(word) <= _LONGEST_WORD and not _ADDRESS.search(word)


def _unglued(word: str, following: str) -> Sequence[str]:
    """Parts "said:'We", "Monday.[1]" and the "storm.12" of "storm.12 people"."""
    if not _may_be_glued(word):
        return (word,)
    count = _GLUED_COUNT.fullmatch(word)
    if (
        count
        and following.islower()
        and not is_abbreviation(count[1])
        and count[1][:-1] not in lexicon.BEFORE_NUMBERS
    ):
        return count.groups()
    note = _GLUED_NOTE.fullmatch(word)
    return note.groups() if note else _GLUED_SPEECH.split(word)


def _lacks_space(found: re.Match[str]) -> bool:
    left, closers, quote, right = found.groups()
    ending = found.string[found.end(4) + 1 :].rstrip(CLOSERS + ".,")
    if right.lower() in _ENDINGS or (ending.lower() in _ENDINGS and not left.islower()):
        return False
    if found.string[found.end(4) :].startswith(".") and len(right) <= 2:
        return False  # "U.S.A." or "Ph.D."
    if closers or quote or left.lower() in lexicon.TITLES | lexicon.NEVER_FINAL:
        return True
    if len(right) == 1:
        return right in "AI" and len(left) > 2 and not left.isupper()
    if is_starter(right):
        return True
    if not right[-1].islower():
        return left.islower() and len(left) > 2  # "last week.NATO said"
    is_word = left.isdigit() or (left.islower() and len(left) > 1)
    return is_word or (len(right) > 3 and len(left) > (1 if left.isupper() else 3))
