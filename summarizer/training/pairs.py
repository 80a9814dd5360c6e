"""Reads pairs of a sentence and its compressions: JSON Lines, TSV or CSV, any of them gzipped."""

import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from compressor.errors import InputError
from summarizer.sources.decoding import unicode_form

Text = str | tuple[str, ...]  # raw, or split into tokens

# Of each list of names, the first that a row has counts.
_SOURCE = ("tokens", "source", "sentence", "original", "text")
_STEMS = ("reference", "compression", "compressed", "target", "summary", "output")
_COMPRESSION = re.compile(rf"({'|'.join(_STEMS)})(s|\d*)")
_DOC = ("doc", "document", "docid", "documentid")
_DELIMITERS = "\t,;|"
_TITLE_LINES = 20  # that may stand above a table's header
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Fault:
    path: Path
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}: {self.cause}"


@dataclass(frozen=True)
class Pair:
    id: str
    doc: str
    source: Text
    compressions: tuple[tuple[int, Text], ...]  # each with its line


def read_pairs(path: Path, *, tokenized: bool = False) -> tuple[list[Pair], list[Fault]]:
    """Rows that repeat a source, under the same id and document, add references to its first row."""
    pairs: dict[tuple[str | None, str | None, Text], Pair] = {}
    faults = []
    for line, row in read_rows(path):
        try:
            if isinstance(row, InputError):
                raise row
            source, compressions = _source(row, tokenized), _compressions(row, tokenized)
        except InputError as error:
            faults.append(Fault(path, line, str(error)))
            continue
        name, doc = label(row, ("id",)), label(row, _DOC)
        own = name or f"line {line}"
        pair = pairs.get((name, doc, source)) or Pair(own, doc or own, source, ())
        found = pair.compressions + tuple((line, compression) for compression in compressions)
        pairs[name, doc, source] = replace(pair, compressions=found)
    return list(pairs.values()), faults


def read_rows(path: Path) -> Iterator[tuple[int, dict[str, Any] | InputError]]:
    """Each row with its line. Names are in lower case, without spaces or punctuation."""
    try:
        data = path.read_bytes()
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        content = data.decode(unicode_form(data, None))
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8; save the file as UTF-8") from error
    lines = list(io.StringIO(content, newline=None))
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    is_json = suffix in (".jsonl", ".ndjson", ".json") or content.lstrip().startswith('{"')
    if is_json and content.lstrip().startswith("["):
        raise InputError(f"{path} is a JSON array; write one object a line, as `jq -c '.[]'` does")
    return _json_rows(lines) if is_json else _table_rows(path, lines, suffix)


def label(row: Mapping[str, Any], names: Sequence[str]) -> str | None:
    return next((str(row[name]).strip() for name in names if not _is_blank(row.get(name))), None)


def text_of(value: Any, name: str, tokenized: bool) -> Text:
    parts = [value] if isinstance(value, str) else value
    if not (isinstance(parts, list) and parts and all(isinstance(p, str) and p.strip() for p in parts)):
        raise InputError(f"{name} must be a string, or a list of tokens none of which is blank")
    if _SURROGATE.search("".join(parts)):
        raise InputError(f"{name} is not valid Unicode")
    if not isinstance(value, str):
        return tuple(parts)
    return tuple(value.split()) if tokenized else " ".join(value.split())


def _is_blank(value: Any) -> bool:
    return value is None or value == [] or (isinstance(value, str) and not value.strip())


def _source(row: Mapping[str, Any], tokenized: bool) -> Text:
    names = [name for name in _SOURCE if not _is_blank(row.get(name))]
    if not names:
        raise InputError('it has no sentence in "source" or "tokens"')
    name = "text" if names == ["source", "text"] else names[0]  # beside a text, "source" is its publisher
    return text_of(row[name], f'"{name}"', tokenized or name == "tokens")


def _compressions(row: Mapping[str, Any], tokenized: bool) -> list[Text]:
    names = [match for name in row if (match := _COMPRESSION.fullmatch(name)) and not _is_blank(row[name])]
    if not names:
        raise InputError('it has no compression in "compression" or "references"')
    stem, found = min((match[1] for match in names), key=_STEMS.index), []
    for name in (match[0] for match in names if match[1] == stem):
        several = row[name] if name == stem + "s" and isinstance(row[name], list) else [row[name]]
        found += [text_of(one, f'"{name}"', tokenized) for one in several]
    return found


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _json_rows(lines: Sequence[str]) -> Iterator[tuple[int, dict[str, Any] | InputError]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line.strip().removeprefix("\ufeff"))
        except (ValueError, RecursionError) as error:
            yield number, InputError(f"it is not JSON: {getattr(error, 'msg', error)}")
            continue
        if isinstance(row, dict):
            yield number, {_key(name): value for name, value in row.items()}
        else:
            yield number, InputError("it is not a JSON object")


def _table_rows(
    path: Path, lines: Sequence[str], suffix: str
) -> Iterator[tuple[int, dict[str, Any] | InputError]]:
    above, delimiter, names = _header(lines)
    if not names:
        first = next((line for line in lines if line.strip()), "")
        delimiter = "," if suffix == ".csv" and "\t" not in first else "\t"
        names = ["source", "compression"]
        keys = list(map(_key, _cells(first, delimiter)))
        if first and (len(keys) != len(names) or set(keys) & {"id", *_DOC, *_SOURCE, *_STEMS}):
            raise InputError(
                f"{path} needs a header that names the columns source and compression, or just those two "
                f"columns; its first line is {first.strip()[:60]!r}"
            )
    for number, cells in _records(lines, above, delimiter, len(names)):
        if cells is None:
            yield number, InputError('a quote is stray or not closed; within a quoted cell, write " as ""')
        elif not any(cell.strip() for cell in cells) or list(map(_key, cells)) == names:
            continue
        elif any(cell.strip() for cell in cells[len(names) :]):
            cause = f"it has {len(cells)} cells, not {len(names)}; quote any cell that holds {delimiter!r}"
            yield number, InputError(cause)
        else:
            # Several columns may bear the name "compression".
            keys = [f"{n}{at}" if n in names[:at] else n for at, n in enumerate(names)]
            yield number, dict(zip(keys, cells, strict=False))


def _header(lines: Sequence[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:_TITLE_LINES], 1):
        for delimiter in _DELIMITERS:
            names = list(map(_key, _cells(line[:10_000], delimiter)))
            if set(names) & set(_SOURCE) and any(map(_COMPRESSION.fullmatch, names)):
                return number, delimiter, names
    return 0, "", []


def _cells(line: str, delimiter: str) -> list[str]:
    return (
        line.rstrip().split("\t")
        if delimiter == "\t"
        else next(csv.reader([line[:100_000]], delimiter=delimiter), [])
    )


def _records(
    lines: Sequence[str], start: int, delimiter: str, columns: int
) -> Iterator[tuple[int, list[str] | None]]:
    """After a stray quote, reading goes on at the next line, so one fault costs one row."""
    while start < len(lines):
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t")
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:
            cells, taken = None, 1
        # Many programs never quote in TSV, and news is full of sentences that open with a quotation mark.
        if delimiter == "\t":
            plain = lines[start].rstrip("\n").split("\t")
            if cells is None or not _is_quoted(plain, cells, taken, columns):
                cells, taken = plain, 1
        yield start + 1, cells
        start += taken


def _is_quoted(plain: Sequence[str], cells: Sequence[str], lines: int, columns: int) -> bool:
    """Whether a program that quotes cells wrote this row of TSV. Such a program leaves no bare quote."""
    if lines > 1:
        return len(plain) < columns
    if len(cells) < len(plain):  # a tab stands between quotes
        return len(plain) > columns
    return all(cell.startswith('"') for cell in plain if '"' in cell)
