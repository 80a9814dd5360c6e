"""Finds the phrases that a user protects. A miss would break a promise, so they match loosely."""

import re
from collections.abc import Iterable, Sequence

_PIECE = re.compile(r"\w+|[^\w\s\u2010-\u2013-]")  # a run of letters, or a mark other than a hyphen
_ENDS_IN_A_WORD = re.compile(r"[a-z]{3}$")


class Protection:
    def __init__(self, entries: Iterable[str]) -> None:
        """The entries, like the words to search, are in lower case."""
        self._keys = {form for entry in entries for form in _with_plurals("".join(_PIECE.findall(entry)))}
        self._beginnings = {key[:end] for key in self._keys for end in range(1, len(key))}

    def find(self, words: Sequence[str]) -> set[int]:
        """The tokens that hold part of a phrase, as "D." does of "vitamin D"."""
        if not self._keys:
            return set()
        pieces = [(at, piece) for at, word in enumerate(words) for piece in _PIECE.findall(word)]
        found: set[int] = set()
        for start, (first, _) in enumerate(pieces):
            key = ""
            for last, piece in pieces[start:]:
                key += piece
                if key in self._keys:
                    found.update(range(first, last + 1))
                if key not in self._beginnings:
                    break
        return found


def _with_plurals(key: str) -> list[str]:
    if not _ENDS_IN_A_WORD.search(key):
        return [key]
    if re.search("[^aeiou]y$", key):
        return [key, key[:-1] + "ies"]
    return [key, key + ("es" if key.endswith(("s", "x", "z", "ch", "sh")) else "s")]
