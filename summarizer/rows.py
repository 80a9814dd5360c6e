"""The JSON Lines interface of `bluepencil compress`: a row out for each row in, in the same order."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from compressor.errors import InputError
from compressor.types import Compression
from summarizer.api import background_idf, exact_length
from summarizer.pipeline import Document, Summarizer, document_of, sources_of
from summarizer.segmentation import segment
from summarizer.types import Segment, Summary

_ROWS_AHEAD = 128
_WORST_FIRST = ("unproven", "relaxed", "optimal", "verbatim")


@dataclass(frozen=True)
class Row:
    line: int
    id: Any
    text: str | None = None
    tokens: list[str] | None = None
    doc: str | None = None
    length: int | None = None
    error: str | None = None


def read_rows(lines: Iterable[str]) -> list[Row]:
    """A line that cannot be used becomes a row with an `error`."""
    rows = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        found: Any = None
        try:
            found = json.loads(line)
            rows.append(_row(number, found))
        except (ValueError, RecursionError, InputError) as error:
            cause = str(error) if isinstance(error, InputError) else f"it is not JSON: {error}"
            rows.append(Row(number, found.get("id") if isinstance(found, dict) else None, error=cause))
    return rows


def _row(line: int, found: Any) -> Row:
    if not isinstance(found, dict):
        raise InputError("it is not a JSON object")
    text, tokens, length, doc = map(found.get, ("text", "tokens", "length", "doc"))
    if "id" not in found:
        raise InputError('it has no "id"')
    if tokens is not None:
        if not (
            isinstance(tokens, list) and tokens and all(isinstance(t, str) and t.strip() for t in tokens)
        ):
            raise InputError('"tokens" must be a list of one or more strings, none of them blank')
    elif not (isinstance(text, str) and text.strip()):
        raise InputError('it needs "text", a string that is not blank, or "tokens"')
    if any("\ud800" <= character <= "\udfff" for character in "".join(tokens or text or "")):
        raise InputError("its text is not valid Unicode; save the file as UTF-8")
    if isinstance(length, float) and length.is_integer():  # as a data frame writes a column with gaps
        length = int(length)
    if length is not None and type(length) is not int:
        raise InputError(f'"length" is {length!r}; give a whole number of tokens')
    return Row(line, found["id"], text, tokens, None if doc is None else json.dumps(doc), length)


def compress_rows(rows: Sequence[Row], summarizer: Summarizer) -> Iterator[dict[str, Any]]:
    by_doc = defaultdict(list)
    for row in rows:
        if row.error is None:
            by_doc[row.doc or row.line].append(row)
    waiting: dict[int, Document] = {}
    unread = iter(by_doc.values())  # in the order of their first rows
    for row in rows:
        try:
            if row.error is not None:
                raise InputError(row.error)
            if row.line not in waiting:
                waiting |= _read_ahead(unread, summarizer)
            yield _answer(row, waiting.pop(row.line), summarizer)
        except InputError as error:
            yield {"id": row.id, "error": f"line {row.line}: {error}"}


def _read_ahead(documents: Iterator[list[Row]], summarizer: Summarizer) -> dict[int, Document]:
    """The next documents, enough of them for a neural model's batches."""
    found: dict[int, Document] = {}
    while len(found) < _ROWS_AHEAD and (rows := next(documents, None)):
        found |= _read(rows, summarizer)
    return dict(zip(found, summarizer.prepare(list(found.values())), strict=True))


def _read(rows: Sequence[Row], summarizer: Summarizer) -> dict[int, Document]:
    """Rows of one document share their tf*idf."""
    segments = [_segments(row) for row in rows]
    parser = summarizer.parser
    from_tokens = iter(parser.parse_tokens([row.tokens for row in rows if row.tokens]))
    texts = [
        piece.text for row, pieces in zip(rows, segments, strict=True) if not row.tokens for piece in pieces
    ]
    from_text = iter(parser.parse(texts))
    sentences, paragraphs = [], []
    for row, pieces in zip(rows, segments, strict=True):
        sentences += [next(from_tokens if row.tokens else from_text) for _ in pieces]
        paragraphs += [(row.line, piece.paragraph) for piece in pieces]
    sources = iter(sources_of(sentences, paragraphs, background_idf()))
    return {
        row.line: document_of(pieces, list(islice(sources, len(pieces))))
        for row, pieces in zip(rows, segments, strict=True)
    }


def _segments(row: Row) -> list[Segment]:
    if row.tokens or row.length is not None:
        return [Segment(" ".join(row.tokens or (row.text or "").split()), 0)]
    return segment(row.text or "")


def _answer(row: Row, document: Document, summarizer: Summarizer) -> dict[str, Any]:
    if row.length is None:
        summary = summarizer.summary_of(document)
    else:
        (source,) = document.sources
        only = summarizer.compress(source, exact_length(row.length, len(source.sentence)))
        summary = Summary(only.text, (only,))
    return {"id": row.id, "text": summary.text, **_figures(summary.sentences)}


def _figures(sentences: Sequence[Compression]) -> dict[str, Any]:
    """Of several sentences, the sums and the least certain status."""
    if not sentences:
        raise InputError("its text has no printable character")
    worst = min(sentences, key=lambda sentence: _WORST_FIRST.index(sentence.status))
    scores = [sentence.score for sentence in sentences if sentence.score is not None]
    return {
        "tokens": [token.text for sentence in sentences for token in sentence.tokens],
        "keep": [int(kept) for sentence in sentences for kept in sentence.keep],
        "score": sum(scores) if scores else None,
        "status": worst.status,
        "reason": worst.reason,
        "gap": sum(sentence.gap or 0.0 for sentence in sentences),
        "solve_ms": round(sum(sentence.solve_ms for sentence in sentences), 3),
    }
