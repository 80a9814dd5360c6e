"""One start of the job: what it was asked, which runs it must finish, and what came of it."""

from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from db.database import Database
from db.runs import dump_settings, hand_over, load_settings, open_run
from db.schema import SHARD_COUNTS, invocations, now, readings, runs, shards
from summarizer.settings import Settings


@dataclass(frozen=True)
class Invocation:
    id: str
    run_date: date
    settings: Settings
    last_earlier_run_id: int
    finished: bool


@dataclass(frozen=True)
class Totals:
    sources: int
    failed_sources: int
    corrected: int
    repeats: int
    rejected: int
    articles: int
    sentences: int
    optimal: int
    relaxed: int
    unproven: int
    verbatim: int
    source_words: int
    summary_words: int
    seconds: float


def begin_invocation(
    database: Database, invocation_id: str, *, run_date: date, settings: Settings, take_over: bool = False
) -> None:
    with database.transaction() as connection:
        if take_over:
            unfinished = connection.scalars(sa.select(runs.c.id).filter_by(finished_at=None)).all()
            successor = open_run(connection, run_date, settings) if unfinished else 0
            for run_id in set(unfinished) - {successor}:
                hand_over(connection, run_id, successor)
        connection.execute(
            invocations.insert().values(
                id=invocation_id,
                run_date=run_date,
                settings=dump_settings(settings),
                last_earlier_run_id=connection.scalar(sa.select(sa.func.max(runs.c.id))) or 0,
                started_at=now(),
            )
        )


def get_invocation(database: Database, invocation_id: str) -> Invocation | None:
    with database.connect() as connection:
        row = connection.execute(invocations.select().filter_by(id=invocation_id)).one_or_none()
    if row is None:
        return None
    settings = load_settings(row.settings)
    return Invocation(row.id, row.run_date, settings, row.last_earlier_run_id, row.finished_at is not None)


def finish_invocation(database: Database, invocation_id: str) -> None:
    with database.transaction() as connection:
        connection.execute(invocations.update().filter_by(id=invocation_id).values(finished_at=now()))


def interrupted_runs(database: Database, invocation: Invocation, *, will_ingest: bool) -> list[int]:
    """The unfinished runs from before the invocation, but for one that it is about to go on filling."""
    condition = runs.c.id <= invocation.last_earlier_run_id
    if will_ingest:
        condition &= ~(_is_like(invocation) & (runs.c.status == "ingesting"))
    return _unfinished(database, condition)


def own_runs(database: Database, invocation: Invocation) -> list[int]:
    """The unfinished runs that may hold what the invocation read: several, if another overlapped it."""
    last = sa.select(sa.func.max(readings.c.run_id)).filter_by(invocation_id=invocation.id).scalar_subquery()
    return _unfinished(database, _is_like(invocation) & (runs.c.id <= last))


def _is_like(invocation: Invocation) -> sa.ColumnElement[bool]:
    return (runs.c.run_date == invocation.run_date) & (runs.c.settings == dump_settings(invocation.settings))


def _unfinished(database: Database, condition: sa.ColumnElement[bool]) -> list[int]:
    with database.connect() as connection:
        return sorted(connection.scalars(sa.select(runs.c.id).filter_by(finished_at=None).where(condition)))


def invocation_totals(database: Database, invocation_id: str) -> Totals:
    """What it read, and what the runs that ended since its start have summarized."""
    with database.connect() as connection:
        start = connection.execute(
            sa.select(invocations.c.started_at).filter_by(id=invocation_id)
        ).scalar_one()
        read = sa.select(
            sa.func.count().label("sources"),
            sa.func.count(readings.c.error).label("failed_sources"),
            *_sums(readings, "corrected", "repeats", "rejected"),
        ).where(readings.c.invocation_id == invocation_id)
        ended = sa.select(runs.c.id).where(runs.c.finished_at >= start, runs.c.status == "complete")
        made = sa.select(*_sums(shards, "articles", *SHARD_COUNTS)).where(shards.c.run_id.in_(ended))
        counts = {**connection.execute(read).one()._asdict(), **connection.execute(made).one()._asdict()}
    return Totals(**counts, seconds=(now() - start).total_seconds())


def _sums(table: sa.Table, *names: str) -> list[sa.Label[int]]:
    return [sa.func.coalesce(sa.func.sum(table.c[name]), 0).label(name) for name in names]
