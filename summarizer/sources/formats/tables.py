"""CSV and TSV."""

import csv
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from summarizer.sources.content import Content
from summarizer.sources.drafts import Found, Refusal, over_limit
from summarizer.sources.formats.fields import KNOWN_NAMES, field_key, no_text_field, read_record, text_names

SUFFIXES = (".csv", ".tsv", ".tab")
_DELIMITERS = ",;\t|"
_TITLE_LINES = 30  # that may stand above the header


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    names: list[str]


def find_header(content: Content) -> Header | None:
    """The line near the top that names the most fields. Without a table's suffix it must be beyond doubt."""
    wanted, is_table = text_names(content.settings), content.suffix in SUFFIXES
    best, best_score, is_first = None, (False, 0, 0), True
    for number, line in enumerate(content.head.split("\n")[:_TITLE_LINES], 1):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
            keys = set(map(field_key, cells)) - {""}
            known = keys & (KNOWN_NAMES | wanted)
            is_terse = all(len(cell.split()) <= 3 and not cell.endswith(".") for cell in cells)
            is_bare = (
                is_first and line.strip() and " " not in line.strip() and (len(keys) > 1 or line == "text")
            )
            if is_table or (is_terse and (len(known) > 1 or (is_bare and known & wanted))):
                score = (bool(known & wanted), len(known), len(keys) if known or is_first else 0)
                if score > best_score:
                    best, best_score = Header(number, delimiter, [cell.strip() for cell in cells]), score
        if best_score[0] and best_score[1] > 1:
            break
        is_first = is_first and not line.strip()
    return best


def read_table(content: Content) -> Iterator[Found]:
    header, settings = find_header(content), content.settings
    names = header.names if header else []
    wanted = text_names(settings)
    text_columns = [n for n, name in enumerate(names) if field_key(name) in wanted]
    if not header or not text_columns:
        raise no_text_field(names, settings)
    keys = [field_key(names[n]) for n in text_columns]
    if len(set(keys)) < len(keys):
        raise Refusal("malformed", "two columns for the text have one name; rename one, or set --text-field")
    for number, row in _Rows(content, header):
        place = f"{content.location}, line {number}"
        if isinstance(row, Refusal):
            yield row.at(place)
            continue
        cells = [cell.strip() for cell in row]
        if not any(cells) or cells == names:  # files that were joined repeat their header
            continue
        if any(cells[len(names) :]) or len(cells) <= text_columns[0]:
            reason = f"the row has {len(cells)} cells and the header {len(names)}"
            advice = f"; quote any cell that holds {header.delimiter!r} or a line break"
            yield Refusal("malformed", reason + advice).at(place)
        else:
            yield read_record(dict(zip(names, cells, strict=False)), place, settings)


class _Rows:
    """Rows with their line numbers. After a stray quote, the lines that it swallowed are read again."""

    def __init__(self, content: Content, header: Header) -> None:
        self._settings, self._header = content.settings, header
        self._unread = (line for line in enumerate(content.lines(), 1) if line[0] > header.line)
        self._again: deque[tuple[int, str | Refusal]] = deque()
        self._taken: list[tuple[int, str | Refusal]] = []
        self._second_chances = 1_000_000  # lines; without a bound, quotes could make the work quadratic
        self._break: Refusal | None = None

    def __iter__(self) -> Iterator[tuple[int, list[str] | Refusal]]:
        csv.field_size_limit(2**31 - 1)  # the limit on a row applies instead
        while True:
            self._taken = []
            row: list[str] | Refusal | None
            try:
                delimiter = self._header.delimiter
                row = next(
                    csv.reader(self._lines(), delimiter=delimiter, strict=True, skipinitialspace=True), None
                )
            except Refusal as refusal:
                row = refusal
            except csv.Error:
                row = self._recover()
            if self._break:
                raise self._break
            if row is None:
                return
            if isinstance(row, list) and len(self._taken) > 1 and self._has_swallowed_rows():
                row = self._recover()
            yield self._taken[0][0], row

    def _lines(self) -> Iterator[str]:
        size = 0
        while numbered := self._again.popleft() if self._again else self._next_unread():
            self._taken.append(numbered)
            if isinstance(line := numbered[1], Refusal):
                raise line
            if (
                size := size + len(line) + 100
            ) > self._settings.max_feed_bytes + 100:  # with a line's overhead
                raise over_limit(f"the row, up to line {numbered[0]},", "max_feed_bytes", self._settings)
            yield line

    def _next_unread(self) -> tuple[int, str | Refusal] | None:
        try:
            return next(self._unread, None)
        except Refusal as refusal:  # of the file, not of a row
            self._break = refusal
            return None

    def _has_swallowed_rows(self) -> bool:
        """Many programs never quote in TSV, where a quotation may open in one row and close in another."""
        tabs = len(self._header.names) - 1
        return (
            self._header.delimiter == "\t"
            and tabs > 0
            and all(str(line).count("\t") == tabs for _, line in self._taken)
        )

    def _recover(self) -> list[str] | Refusal:
        (_, first), *rest = self._taken
        self._second_chances -= len(rest)
        if rest and self._second_chances < 0:
            return Refusal("malformed", f"a quote is not closed, so all up to line {rest[-1][0]} is left out")
        self._again.extendleft(reversed(rest))
        cells = str(first).rstrip("\n").split("\t")
        if self._header.delimiter == "\t" and len(cells) == len(self._header.names):
            return cells
        return Refusal("malformed", 'a quote is stray or not closed; within a quoted cell, write " as ""')
