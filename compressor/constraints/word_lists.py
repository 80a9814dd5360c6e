"""The words and phrases that the rules look for. They are data, and a user's file adds to them."""

import difflib
import hashlib
import textwrap
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from compressor.constraints.protection import Protection
from compressor.errors import SettingError

_SHIPPED = Path(__file__).parent / "data"
_COUNTED_FILES = ("valency", "terms", "phrases")
_WRITTEN = "written "
# Their entries end in a noun, which may take any form.
_PLURALS = frozenset(
    {"terms", _WRITTEN + "terms", "artefacts", "mild_weapons", "mishaps", "price_terms", "ties"}
)
# Joined to a neighbour, these spell another word: "a part", "be head", "of ten", "to get her".
_SMALL_WORDS = frozenset({"a", "an", "are", "be", "i", "in", "of", "or", "to", "will"})


def fold(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower().replace("’", "'")


class WordLists:
    def __init__(self, written: Mapping[str, Sequence[str]], counted: Mapping[str, Sequence[str]]) -> None:
        """A list has the entries of both. Programs found the counted ones, which are less sure."""
        self._counted = frozenset(counted)
        self.protection = Protection(map(fold, written["protect"]))
        lists = {name: [*entries, *counted.get(name, ())] for name, entries in written.items()}
        lists |= {self.written(name): list(written[name]) for name in counted}
        # Without spaces, so that a phrase matches however a parser splits it.
        self._names: dict[str, set[str]] = defaultdict(set)
        self._beginnings: set[str] = set()
        self._phrases: set[str] = set()
        for name, entries in lists.items():
            for entry in entries:
                key = "".join(fold(entry).split())
                self._names[key].add(name)
                if not entry.isalpha():
                    self._phrases.add(key)
                    self._beginnings.update(key[:end] for end in range(1, len(key)))
        contents = sorted((key, sorted(names)) for key, names in self._names.items())
        self.digest = hashlib.sha256(repr(contents).encode()).hexdigest()[:8]

    def written(self, name: str) -> str:
        """The name of a list without its counted entries."""
        return _WRITTEN + name if name in self._counted else name

    def find(self, words: Sequence[str], lemmas: Sequence[str]) -> dict[str, list[range]]:
        """Where each list's entries stand. The first word of an entry may also match by its lemma."""
        found: dict[str, list[range]] = defaultdict(list)
        for start, word in enumerate(words):
            for first in dict.fromkeys((word, lemmas[start])):
                key = first
                for end in range(start + 1, len(words) + 1):
                    names = self._names.get(key, ())
                    if names and end > start + 1 and self._is_chance(key, (first, *words[start + 1 : end])):
                        names = ()
                    for name in names:
                        if range(start, end) not in found[name]:
                            found[name].append(range(start, end))
                    if key not in self._beginnings or end == len(words):
                        break
                    if lemmas[end] != words[end]:
                        for name in _PLURALS.intersection(self._names.get(key + lemmas[end], ())):
                            found[name].append(range(start, end + 1))
                    key += words[end]
        return found

    def _is_chance(self, key: str, parts: Sequence[str]) -> bool:
        """Of words that spell an entry: "south east" is "southeast", but "a way" is not "away"."""
        return key not in self._phrases and not _SMALL_WORDS.isdisjoint(parts)


def load_word_lists(path: str | None = None) -> WordLists:
    if path is None:
        return _default()
    lists, counted = _shipped()
    for name, entries in _read(Path(path).expanduser()).items():
        if name not in lists:
            nearest = difflib.get_close_matches(name, lists) or sorted(lists)
            raise SettingError(f"{path}: there is no list {name!r}; use one of: {', '.join(nearest)}")
        if not isinstance(entries, list) or not all(isinstance(e, str) and e.strip() for e in entries):
            raise SettingError(
                f'{path}: {name} must be a list of words or phrases, as in {name} = ["so-called"]'
            )
        lists[name] += entries
    return WordLists(lists, counted)


@cache
def _default() -> WordLists:
    return WordLists(*_shipped())


def _shipped() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The lists, and apart from them the counted entries. Each is long, so it is one text with commas."""
    lists: dict[str, list[str]] = {}
    counted: dict[str, list[str]] = {}
    for path in sorted(_SHIPPED.glob("*.toml")):
        for name, text in _read(path).items():
            lists.setdefault(name, [])
            found = counted.setdefault(name, []) if path.stem in _COUNTED_FILES else lists[name]
            found.extend(entry.strip() for entry in text.split(",") if entry.strip())
    return lists, counted


def write_counted_lists(stem: str, lists: Mapping[str, Sequence[str]]) -> Path:
    """Replace a shipped file of lists that a program found."""
    parts = ["# Counted by a program. docs/constraints.md gives its command, and credits the text.\n"]
    for name, entries in lists.items():
        text = textwrap.fill(
            ", ".join(entry.replace(" ", "_") for entry in entries), 120, break_on_hyphens=False
        )
        parts.append(f'{name} = """\n{text.replace("_", " ")}"""\n')
    path = _SHIPPED / f"{stem}.toml"
    path.write_text("\n".join(parts), encoding="utf-8")
    return path


def _read(path: Path) -> dict:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SettingError(f"cannot read the word lists in {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise SettingError(f"{path} is not UTF-8 text, which TOML must be; save it as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise SettingError(f"{path} is not valid TOML: {error}") from error
