"""Reading files, folders and globs."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from summarizer.sources.content import Content
from summarizer.sources.dates import DateReader
from summarizer.sources.drafts import Draft, Found, Refusal
from summarizer.sources.files import find_files, is_glob
from summarizer.sources.formats import READERS, format_of
from summarizer.sources.lists import Source, is_list
from summarizer.sources.names import source_name, source_path
from summarizer.sources.records import Entry, Rejection
from summarizer.sources.screening import screen

Amend = Callable[[Iterable[Found]], Iterable[Found]]


def read_local(source: Source, *, amend: Amend = iter) -> Iterator[Entry]:
    """A folder or a glob has failed only if all of its files have."""
    path = source_path(source.location)
    files = failures = 0
    last_failure: Rejection | None = None  # held back, until it is known whether all have failed
    for file, error in find_files(path):
        files += 1
        for entry in [_unreadable(file, error)] if error else _read_file(file, source, amend):
            if last_failure:
                yield dataclasses.replace(last_failure, whole_source=False)
            last_failure = entry if isinstance(entry, Rejection) and entry.whole_source else None
            failures += last_failure is not None
            if not last_failure:
                yield entry
    if last_failure:
        yield dataclasses.replace(last_failure, whole_source=failures == files)
    if not files and is_glob(path):
        yield Refusal("unreachable", "no file matches this pattern").at(source.name, whole_source=True)


def _read_file(path: Path, source: Source, amend: Amend) -> Iterator[Entry]:
    content = Content.of_file(path, source.settings)
    try:
        if path.exists() and not path.is_file():
            refusal = Refusal("unreachable", "not a regular file; save its content to one")
            yield refusal.at(content.location, whole_source=True)
        else:
            yield from screen(amend(read_drafts(content)), source, date_reader(content))
    except OSError as error:
        yield _unreadable(path, error)


def _unreadable(path: Path, error: OSError) -> Rejection:
    refusal = Refusal("unreachable", f"cannot be read: {error.strerror}")
    return refusal.at(source_name(str(path)), whole_source=True)


def read_drafts(content: Content) -> Iterator[Found]:
    found_any = False
    try:
        if is_list(content):
            raise Refusal("malformed", "this is a list of sources; give it as a --source of its own")
        kind = format_of(content)
        may_be_blank = kind not in ("text", "json lines") and not content.head.strip()
        if may_be_blank and not content.text("the file", "max_feed_bytes").strip():
            raise Refusal("empty", "the file is empty")
        for found in READERS[kind](content):
            found_any = True
            yield found
    except Refusal as refusal:
        yield refusal.at(content.location, whole_source=not found_any)


def date_reader(content: Content) -> DateReader:
    def all_dates() -> Iterator[str]:
        return (found.date for found in read_drafts(content) if isinstance(found, Draft) and found.date)

    return DateReader(content.settings, all_dates)
