"""From a source to its entries: finding files, telling their format, setting aside what is unusable."""

import dataclasses
import io
import re
from collections.abc import Iterator
from pathlib import Path

from summarizer.sources.feeds import read_feed
from summarizer.sources.jsonl import read_json_lines
from summarizer.sources.names import is_url, source_name, source_path
from summarizer.sources.records import Article, Entry, ReasonCode, Rejection
from summarizer.sources.text import encoding_of, has_undecoded_bytes, plain_text, storable

_SNIFF_BYTES = 4096
_JSON_SUFFIXES = {".jsonl", ".ndjson", ".json"}
_FEED_SUFFIXES = {".rss", ".atom", ".rdf", ".xml"}
_TABLE_SUFFIXES = {".csv", ".tsv"}
_FORMATS = "give RSS, Atom, JSON Lines or plain text"


def read_source(source: str) -> Iterator[Entry]:
    """Every input of a file or folder, in a fixed order. Bad input becomes a rejection and never raises."""
    if is_url(source):
        yield _failure(source_name(source), "unreachable", "URLs are not fetched; save the feed as a file")
        return
    for entry in _read_path(source_path(source), frozenset()):
        if isinstance(entry, Article) and not re.search(r"[^\W_]", entry.text):
            yield Rejection(
                location=entry.location,
                reason_code="empty",
                reason="there is a title but no text" if entry.title else "there is no text",
                id=entry.id,
                url=entry.url,
                title=entry.title,
            )
        else:
            yield entry


def _read_path(path: Path, enclosing: frozenset[Path]) -> Iterator[Entry]:
    location = storable(str(path))
    try:
        if path.is_dir():
            yield from _read_folder(path, enclosing)
        elif path.exists() and not path.is_file():
            yield _failure(location, "unreachable", "not a regular file; save its content to one")
        else:
            yield from _read_file(path, location)
    except OSError as error:
        yield _failure(location, "unreachable", f"cannot be read: {error.strerror}")
    except UnicodeError as error:
        yield _failure(location, "malformed", f"cannot be decoded ({error}); save the file as UTF-8")


def _read_folder(folder: Path, enclosing: frozenset[Path]) -> Iterator[Entry]:
    if folder.resolve() in enclosing:  # a link back to a folder that is being read
        return
    for name in sorted(child.name for child in folder.iterdir() if not child.name.startswith(".")):
        for entry in _read_path(folder / name, enclosing | {folder.resolve()}):
            yield dataclasses.replace(entry, whole_source=False) if isinstance(entry, Rejection) else entry


def _read_file(path: Path, location: str) -> Iterator[Entry]:
    with path.open("rb") as file:
        first_bytes = file.read(_SNIFF_BYTES)
        file.seek(0)
        encoding = encoding_of(first_bytes)
        start = first_bytes.decode(encoding, errors="replace").lstrip()
        suffix = path.suffix.lower()
        if ("\0" in start[:64] and suffix not in (".txt", ".jsonl")) or suffix in _TABLE_SUFFIXES:
            yield _failure(location, "malformed", f"not a known format; {_FORMATS}")
        elif re.match(r"<[?!A-Za-z]", start) or suffix in _FEED_SUFFIXES:
            yield from read_feed(file.read(), location)
        elif re.match(r'\{\s*\n\s*"|\[\s*\{', start):
            yield _failure(location, "malformed", "JSON, but not JSON Lines; put one object on each line")
        elif re.match(r'\{\s*"', start) or suffix in _JSON_SUFFIXES:
            yield from read_json_lines(io.TextIOWrapper(file, encoding, errors="surrogateescape"), location)
        elif has_undecoded_bytes(text := file.read().decode(encoding, errors="surrogateescape")):
            yield _failure(location, "malformed", f"not UTF-8 text; {_FORMATS}, saved as UTF-8")
        else:
            yield Article(location=location, text=plain_text(text))


def _failure(location: str, reason_code: ReasonCode, reason: str) -> Rejection:
    return Rejection(location=location, reason_code=reason_code, reason=reason, whole_source=True)
