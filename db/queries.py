"""Reading a run back, for its report, its export and its audit."""

import dataclasses
import json
import typing
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa

from compressor.types import Compression, Length, TokenDecision
from db import schema
from db.database import Database, DatabaseError
from summarizer.stored import AuditedArticle, RejectedInput, RunLog, RunStatistics, StoredArticle
from summarizer.types import Brief, BriefSentence, Summary

LISTED_REJECTIONS = 500
_PAGE = 200
_LARGEST_ID = 2**63 - 1


def _view(name: str, record: type) -> sa.TableClause:
    """SQLite returns dates as text unless it is told their type."""
    types: dict[object, Any] = {date: sa.Date, datetime: sa.DateTime, datetime | None: sa.DateTime}
    hints = typing.get_type_hints(record)
    return sa.table(name, *(sa.column(f.name, types.get(hints[f.name])) for f in dataclasses.fields(record)))


_run_log = _view("run_log", RunLog)
_history = _view("summary_history", StoredArticle)


def find_runs(database: Database, *, run_id: int | None = None, run_date: date | None = None) -> list[RunLog]:
    """The latest run, and then the earlier ones of its date, passing over any that summarized nothing."""
    query, wanted = sa.select(_run_log), "no run"
    if run_id is not None:
        query, wanted = query.where(_equals(_run_log.c.run_id, run_id)), f"{wanted} {run_id}"
    if run_date is not None:
        query, wanted = query.where(_run_log.c.run_date == run_date), f"{wanted} dated {run_date}"
    query = query.order_by(_run_log.c.run_id.desc())
    with database.connect() as connection:
        useful = query.where(_run_log.c.articles > 0)
        latest = connection.execute(useful.limit(1)).first()
        same_day = useful.where(_run_log.c.run_date == latest.run_date) if latest else query.limit(1)
        rows = connection.execute(same_day).all()
    if not rows:
        raise DatabaseError(f"the database {database.name} has {wanted}; the view run_log lists its runs")
    if rows[0].status == "pruned":
        raise DatabaseError(
            f"run {rows[0].run_id} of {database.name} has been pruned; only its counts are left"
        )
    return [RunLog(**row._mapping) for row in rows]


def last_failure_after(database: Database, run_id: int) -> int | None:
    """The latest later run in which a source or an article failed."""
    has_failures = _run_log.c.failed_sources + _run_log.c.failed_articles > 0
    query = sa.select(sa.func.max(_run_log.c.run_id)).where(_run_log.c.run_id > run_id, has_failures)
    with database.connect() as connection:
        return connection.scalar(query)


def find_article(database: Database, column: str, value: int | str, *, run_id: int | None) -> StoredArticle:
    """The current result, or else the newest, with this `article_id`, `document_id` or `external_id`."""
    query = sa.select(_history).where(_equals(_history.c[column], value))
    if run_id is not None:
        query = query.where(_equals(_history.c.run_id, run_id))
    with database.connect() as connection:
        rows = connection.execute(query.order_by("is_current", "version", "run_id")).all()
    if not rows:
        place = f"the database {database.name}" if run_id is None else f"run {run_id} of {database.name}"
        raise DatabaseError(
            f"{place} has no summary with {column} {value!r}; "
            "the view summary_history lists all that have not been pruned"
        )
    if len(sharing := sorted({row.article_id for row in rows})) > 1:
        raise DatabaseError(
            f"the articles {', '.join(map(str, sharing))} all have {column} {value!r}; give one's article_id"
        )
    return StoredArticle(**rows[-1]._mapping)


def _equals(column: sa.ColumnClause[Any], value: int | str) -> sa.ColumnElement[bool]:
    """A number too large for the column matches nothing, where the drivers would raise."""
    return sa.false() if isinstance(value, int) and abs(value) > _LARGEST_ID else column == value


def document_ids(database: Database, run_id: int) -> list[int]:
    """The documents that a run has summarized so far."""
    query = sa.select(_history.c.document_id).where(_history.c.run_id == run_id)
    with database.connect() as connection:
        return sorted(connection.scalars(query))


def articles(database: Database, run_id: int) -> Iterator[StoredArticle]:
    for ids in _pages(document_ids(database, run_id)):
        with database.connect() as connection:
            page = _articles(connection, run_id, ids)
        yield from page


def current_articles(database: Database, first: date, last: date) -> Iterator[StoredArticle]:
    """The current results that the runs of these dates made."""
    query = sa.select(_run_log.c.run_id).where(_run_log.c.run_date.between(first, last))
    with database.connect() as connection:
        run_ids = sorted(connection.scalars(query))
    return (article for run_id in run_ids for article in articles(database, run_id) if article.is_current)


def latest_version(database: Database, article: StoredArticle) -> StoredArticle:
    """The result itself, unless a correction has replaced its text."""
    if article.is_current:
        return article
    current = find_article(database, "article_id", article.article_id, run_id=None)
    return article if current.document_id == article.document_id else current


def run_times(database: Database) -> dict[int, datetime]:
    """When each run finished, or else when it began."""
    query = sa.select(_run_log.c.run_id, _run_log.c.started_at, _run_log.c.finished_at)
    with database.connect() as connection:
        return {row.run_id: row.finished_at or row.started_at for row in connection.execute(query)}


def audited_articles(
    database: Database, run_id: int, documents: Sequence[int] | None = None
) -> Iterator[AuditedArticle]:
    """A run's results, or those of some documents, with as much of their audit as is stored."""
    for ids in _pages(document_ids(database, run_id) if documents is None else documents):
        with database.connect() as connection:
            page = _articles(connection, run_id, ids)
            sentences = _rows_of(connection, schema.sentences, run_id, ids)
            tokens = _rows_of(connection, schema.sentence_tokens, run_id, ids)
            parts = _rows_of(connection, schema.brief_parts, run_id, ids)
        for article in page:
            key = article.document_id
            packed = {row.position: row.tokens for row in tokens[key]}
            compressions = tuple(_compression(row, packed.get(row.position)) for row in sentences[key])
            brief = None if article.brief is None else Brief(article.brief, tuple(map(_part, parts[key])))
            yield AuditedArticle(article, Summary(article.summary, compressions, brief))


def _pages(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (ids[start : start + _PAGE] for start in range(0, len(ids), _PAGE))


def _articles(connection: sa.Connection, run_id: int, ids: Sequence[int]) -> list[StoredArticle]:
    query = sa.select(_history).where(_history.c.run_id == run_id, _history.c.document_id.in_(ids))
    return [StoredArticle(**row._mapping) for row in connection.execute(query.order_by("document_id"))]


def _rows_of(
    connection: sa.Connection, table: sa.Table, run_id: int, ids: Sequence[int]
) -> dict[int, list[Any]]:
    """From the tables, since the audit views hide a result that a later run has replaced."""
    results = schema.results
    query = sa.select(results.c.document_id, table).join(results, results.c.id == table.c.result_id)
    query = query.where(results.c.run_id == run_id, results.c.document_id.in_(ids))
    found = defaultdict(list)
    for row in connection.execute(query.order_by(table.c.position)):
        found[row.document_id].append(row)
    return found


def _compression(row: Any, packed: str | None) -> Compression:
    tokens = json.loads(packed) if packed else []
    heads = tuple(fields[4] for fields in tokens)
    return Compression(
        source_text=row.source_text,
        text=row.compressed_text,
        tokens=tuple(
            TokenDecision(text, bool(kept), salience, score, reason[0] if reason else "score")
            for text, kept, salience, score, _, *reason in tokens
        ),
        length=None if row.max_words is None else Length(row.min_words, row.max_words),
        status=row.status,
        reason=row.reason,
        score=row.score,
        gap=row.gap,
        solver=row.solver,
        solve_ms=row.solve_ms,
        heads=heads if any(head is not None for head in heads) else (),
    )


def _part(row: Any) -> BriefSentence:
    return BriefSentence(row.sentence_position, row.text, tuple(flag == "1" for flag in row.keep))


_SENTENCES = "FROM sentence_history WHERE run_id = :run"
# A rejection is stored once, with the first and the last run that met it.
_REJECTIONS = """
    FROM rejected_inputs
    WHERE :run IN (run_id, last_run_id) OR (:run BETWEEN run_id AND last_run_id AND source IN (
        SELECT name FROM sources JOIN readings ON source_id = sources.id WHERE readings.run_id = :run))
"""


def run_statistics(database: Database, run_id: int) -> RunStatistics:
    with database.connect() as connection:

        def rows(query: str) -> sa.CursorResult[Any]:
            return connection.execute(sa.text(query), {"run": run_id})

        solved = f"{_SENTENCES} AND status <> 'verbatim'"
        lengths = f"SELECT source_words, kept_words, max_words, count(*) {solved} GROUP BY 1, 2, 3"
        reasons = f"SELECT status, reason, count(*) {_SENTENCES} AND status <> 'optimal' GROUP BY 1, 2"
        codes = f"SELECT reason_code, count(*) AS inputs {_REJECTIONS} GROUP BY 1 ORDER BY 2 DESC, 1"
        # Each code in turn, so that a flood of one kind cannot hide a failed source.
        first = f"""
            SELECT location, title, reason_code, reason {_REJECTIONS}
            ORDER BY row_number() OVER (PARTITION BY reason_code ORDER BY length(location), location), 3
            LIMIT {LISTED_REJECTIONS}
        """
        listed = [RejectedInput(**row._mapping) for row in rows(first)]
        return RunStatistics(
            lengths=[tuple(row) for row in rows(lengths)],
            solve_ms=array("d", rows(f"SELECT solve_ms {solved}").scalars()),
            reasons=[tuple(row) for row in rows(f"{reasons} ORDER BY 3 DESC, 1, 2")],
            rejections={row.reason_code: row.inputs for row in rows(codes)},
            first_rejections=sorted(listed, key=lambda rejected: rejected.reason_code),
        )
