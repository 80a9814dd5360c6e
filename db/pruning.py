"""Removing old results. The hashes, names and titles that detect repeats and corrections stay."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from db.database import Database, reconnecting
from db.schema import (
    brief_parts,
    documents,
    idf_tables,
    rejections,
    results,
    runs,
    sentence_tokens,
    sentences,
    sightings,
)

BATCH_RESULTS = 500  # in one transaction, so that a job that runs meanwhile gets its turn


@dataclass(frozen=True)
class Selection:
    run_ids: list[int]
    articles: int
    sentences: int


def old_runs(database: Database, before: date) -> Selection:
    return _select(database, before, runs.c.status != "pruned")


def old_token_audits(database: Database, before: date) -> Selection:
    return _select(database, before, runs.c.token_audit)


@reconnecting
def _select(database: Database, before: date, condition: sa.ColumnElement[bool]) -> Selection:
    old = sa.select(runs.c.id).where(runs.c.run_date < before, runs.c.finished_at.is_not(None), condition)
    counted = sa.select(sa.func.count()).select_from(results).where(results.c.run_id.in_(old))
    with database.connect() as connection:
        return Selection(
            sorted(connection.scalars(old)),
            connection.execute(counted).scalar_one(),
            connection.execute(counted.join(sentences)).scalar_one(),
        )


@reconnecting
def remove_token_audit(database: Database, run_id: int) -> None:
    for page in _pages(database, run_id):
        with database.transaction() as connection:
            connection.execute(sentence_tokens.delete().where(sentence_tokens.c.result_id.in_(page)))
    with database.transaction() as connection:  # last, so that an interrupted pruning selects the run again
        connection.execute(runs.update().filter_by(id=run_id).values(token_audit=False))


@reconnecting
def remove_run(database: Database, run_id: int) -> None:
    for page in _pages(database, run_id):
        with database.transaction() as connection:
            _remove_results(connection, page)
    with database.transaction() as connection:
        connection.execute(idf_tables.delete().filter_by(run_id=run_id))
        connection.execute(sightings.delete().filter_by(last_run_id=run_id))
        # One with a document is the only trace of an article that is stored and still lacks a summary.
        connection.execute(rejections.delete().filter_by(last_run_id=run_id, document_id=None))
        connection.execute(runs.update().filter_by(id=run_id).values(status="pruned", token_audit=False))


def _remove_results(connection: sa.Connection, page: list[int]) -> None:
    for table in (sentence_tokens, brief_parts, sentences):
        connection.execute(table.delete().where(table.c.result_id.in_(page)))
    removed = results.delete().where(results.c.id.in_(page)).returning(results.c.document_id)
    update = documents.update().where(documents.c.id.in_(connection.scalars(removed).all()))
    own = results.c.document_id == documents.c.id
    newest = sa.select(sa.func.max(results.c.id)).where(own, results.c.summary.is_not(None))
    connection.execute(update.values(current_result_id=newest.scalar_subquery()))
    connection.execute(update.where(~sa.exists().where(own)).values(text=None))


def _pages(database: Database, run_id: int) -> Iterator[list[int]]:
    query = sa.select(results.c.id).filter_by(run_id=run_id).order_by(results.c.id).limit(BATCH_RESULTS)
    last = 0
    while True:
        with database.connect() as connection:
            page = list(connection.scalars(query.where(results.c.id > last)))
        if not page:
            return
        yield page
        last = page[-1]
