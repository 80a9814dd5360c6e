"""A shard's documents out, and its summaries and audit in."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from compressor.syntax import count_words
from compressor.types import Compression
from db.database import Database, reconnecting
from db.identity import fingerprint
from db.schema import (
    SHARD_COUNTS,
    articles,
    brief_parts,
    documents,
    now,
    rejections,
    results,
    runs,
    sentence_tokens,
    sentences,
    shards,
)
from summarizer.types import Summary

TOKEN_DECIMALS = 4


@dataclass(frozen=True)
class ShardDocument:
    result_id: int
    document_id: int
    article_id: int
    version: int
    title: str | None
    text: str
    words: int
    outdated: bool
    rates: str | None
    rate: float | None


@reconnecting
def unfinished_shards(database: Database, run_id: int) -> list[int]:
    with database.connect() as connection:
        return sorted(
            connection.scalars(sa.select(shards.c.number).filter_by(run_id=run_id, finished_at=None))
        )


@reconnecting
def is_waiting(database: Database, run_id: int, shard: int) -> bool:
    query = shards.select().filter_by(run_id=run_id, number=shard, finished_at=None)
    with database.connect() as connection:
        return connection.execute(query).first() is not None


@reconnecting
def begin_attempt(database: Database, run_id: int, shard: int) -> bool:
    """Count an attempt, which a crash leaves on record. Returns whether any shard of the run needed two."""
    update = shards.update().filter_by(run_id=run_id, number=shard, finished_at=None)
    update = update.values(attempts=sa.func.coalesce(shards.c.attempts, 0) + 1)
    repeated = shards.select().filter_by(run_id=run_id).where(shards.c.attempts > 1).limit(1)
    with database.transaction(exclusive=False) as connection:
        connection.execute(runs.update().filter_by(id=run_id).values(active_at=now()))
        connection.execute(update)
        return connection.execute(repeated).first() is not None


@reconnecting
def run_progress(database: Database, run_id: int) -> tuple[int, int, float]:
    """How many of the run's articles are done, how many there are, and the seconds since it was frozen."""
    total = sa.func.sum(shards.c.articles)
    query = sa.select(total.filter(shards.c.finished_at.is_not(None)), total).where(shards.c.run_id == run_id)
    with database.connect() as connection:
        done, count = connection.execute(query).one()
        frozen_at = connection.execute(sa.select(runs.c.frozen_at).filter_by(id=run_id)).scalar_one()
    return done or 0, count or 0, max(0.0, (now() - frozen_at).total_seconds())


@reconnecting
def shard_documents(database: Database, run_id: int, shard: int) -> list[ShardDocument]:
    in_range = results.c.id.between(shards.c.first_result_id, shards.c.last_result_id)
    columns = documents.c[
        "id", "article_id", "version", "title", "text", "words", "outdated", "rates", "rate"
    ]
    query = (
        sa.select(results.c.id, *columns)
        .select_from(shards.join(results, (results.c.run_id == shards.c.run_id) & in_range).join(documents))
        .where(shards.c.run_id == run_id, shards.c.number == shard)
        .order_by(results.c.id)
    )
    with database.connect() as connection:
        return [ShardDocument(*row) for row in connection.execute(query)]


@reconnecting
def store_shard(
    database: Database,
    run_id: int,
    shard: int,
    summarized: Sequence[tuple[ShardDocument, Summary]],
    *,
    seconds: float,
    token_audit: bool = True,
    failed: Sequence[tuple[ShardDocument, str]] = (),
) -> bool:
    """Commit the rows and the completion mark together. Returns False if another worker got there first.

    `failed` holds the documents that could not be summarized, each with the reason.
    """
    rows: dict[sa.Table, list[dict[str, Any]]] = {sentences: [], sentence_tokens: [], brief_parts: []}
    for document, summary in summarized:
        for position, sentence in enumerate(summary.sentences):
            key = {"result_id": document.result_id, "position": position}
            rows[sentences].append(key | _sentence_row(sentence))
            if token_audit:
                rows[sentence_tokens].append(key | {"tokens": _pack_tokens(sentence)})
        for position, part in enumerate(summary.brief.sentences if summary.brief else ()):
            key = {"result_id": document.result_id, "position": position}
            keep = "".join(str(int(kept)) for kept in part.keep)
            rows[brief_parts].append(
                key | {"sentence_position": part.position, "text": part.text, "keep": keep}
            )
    mark = shards.update().filter_by(run_id=run_id, number=shard, finished_at=None)
    mark = mark.values(
        finished_at=now(),
        seconds=seconds,
        articles=len(summarized),
        failed=len(failed),
        **_shard_counts(summarized),
    )
    with database.transaction(exclusive=False) as connection:
        if not connection.execute(mark).rowcount:
            return False
        for table, table_rows in rows.items():
            if table_rows:
                connection.execute(table.insert(), table_rows)
        # In one order, so that shards with versions of the same articles cannot deadlock.
        for document, summary in sorted(summarized, key=lambda pair: (pair[0].article_id, pair[0].version)):
            _publish(connection, document, summary)
        document_ids = [document.document_id for document, _ in (*summarized, *failed)]
        connection.execute(rejections.delete().where(rejections.c.document_id.in_(document_ids)))
        for document, reason in failed:
            _set_aside(connection, run_id, document, reason)
    return True


def _set_aside(connection: sa.Connection, run_id: int, document: ShardDocument, reason: str) -> None:
    query = sa.select(*documents.c["source_id", "location", "external_id", "url", "title"])
    names = connection.execute(query.filter_by(id=document.document_id)).one()._asdict()
    connection.execute(
        rejections.insert().values(
            fingerprint=fingerprint("document", str(document.document_id)),
            document_id=document.document_id,
            reason_code="failed",
            reason=reason,
            first_run_id=run_id,
            last_run_id=run_id,
            **names,
        )
    )
    connection.execute(results.delete().filter_by(id=document.result_id))


def _publish(connection: sa.Connection, document: ShardDocument, summary: Summary) -> None:
    brief = summary.brief.text if summary.brief else None
    connection.execute(
        results.update().filter_by(id=document.result_id),
        {
            "summary": summary.text,
            "summary_words": count_words(summary.text),
            "brief": brief,
            "brief_words": None if brief is None else count_words(brief),
        },
    )
    if not document.outdated:
        _advance(connection, articles.c.current_version, document.article_id, document.version)
    _advance(connection, documents.c.current_result_id, document.document_id, document.result_id)


def _advance(connection: sa.Connection, column: sa.Column[int], row_id: int, value: int) -> None:
    """Shards finish in any order, and the newest value must win."""
    update = column.table.update().filter_by(id=row_id).where(sa.func.coalesce(column, 0) < value)
    connection.execute(update.values({column: value}))


def _sentence_row(sentence: Compression) -> dict[str, Any]:
    rule = sentence.length if sentence.length and sentence.length.unit == "words" else None
    return {
        "source_text": sentence.source_text,
        "compressed_text": sentence.text,
        "source_words": count_words(sentence.source_text),
        "kept_words": count_words(sentence.text),
        "min_words": rule and rule.minimum,
        "max_words": rule and rule.maximum,
        "status": sentence.status,
        "reason": sentence.reason,
        "score": sentence.score,
        "gap": sentence.gap,
        "solver": sentence.solver,
        "solve_ms": sentence.solve_ms,
    }


def _pack_tokens(sentence: Compression) -> str:
    packed = []
    for token, head in zip(sentence.tokens, sentence.heads or [None] * len(sentence.tokens), strict=True):
        salience = round(float(token.salience), TOKEN_DECIMALS)
        score = None if token.score is None else round(float(token.score), TOKEN_DECIMALS)
        fields = [token.text, int(token.kept), salience, score, None if head is None else int(head)]
        packed.append(fields if token.reason == "score" else [*fields, token.reason])
    return json.dumps(packed, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def _shard_counts(summarized: Sequence[tuple[ShardDocument, Summary]]) -> dict[str, float]:
    compressions = [sentence for _, summary in summarized for sentence in summary.sentences]
    counts: Counter[str] = Counter(sentence.status for sentence in compressions)
    counts["sentences"] = len(compressions)
    counts["source_words"] = sum(document.words for document, _ in summarized)
    counts["summary_words"] = sum(count_words(summary.text) for _, summary in summarized)
    solve_ms = sum(sentence.solve_ms for sentence in compressions)
    return {"solve_ms": solve_ms, **{name: counts[name] for name in SHARD_COUNTS}}
