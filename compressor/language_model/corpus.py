"""Reads training text: plain or JSON Lines, either of them gzipped."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from compressor.errors import InputError
from compressor.language_model.spelling import normalize

_CLOSERS = frozenset("\"')]")
_STOPS = frozenset(".!?")


def has_rows(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(".jsonl")


def read_texts(path: Path) -> Iterator[str]:
    """Each line of a text file, or the `text` of each row of a .jsonl file."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    is_json = has_rows(path)
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield _row_text(line, f"{path}, line {number}") if is_json else line
    except (OSError, EOFError, zlib.error, UnicodeDecodeError) as error:
        raise InputError(f"cannot read {path} as UTF-8 text: {error}") from error


def _row_text(line: str, place: str) -> str:
    try:
        row = json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(f"{place}: not JSON: {error.msg}") from error
    if not isinstance(row, dict) or not isinstance(row.get("text"), str):
        raise InputError(f'{place}: the row needs a string named "text"')
    return row["text"]


def read_sentences(paths: Iterable[Path]) -> Iterator[list[str]]:
    """Normalized tokens, split as the parser splits them. No sentence runs past the end of a line."""
    from spacy.lang.en import English

    tokenizer = English().tokenizer

    # Most runs between white space recur, and a look-up is far cheaper than spaCy.
    @lru_cache(maxsize=2_000_000)
    def split(run: str) -> tuple[tuple[str, ...], bool]:
        tokens = tuple(normalize(token.text) for token in tokenizer(run))
        last = next((token for token in reversed(tokens) if token not in _CLOSERS), "")
        return tokens, last in _STOPS

    for path in paths:
        for line in (line for text in read_texts(path) for line in text.splitlines()):
            sentence: list[str] = []
            stopped = False
            for run in line.split():
                if stopped and not run[0].islower():
                    yield sentence
                    sentence = []
                tokens, stopped = split(run)
                sentence += tokens
            if sentence:
                yield sentence
