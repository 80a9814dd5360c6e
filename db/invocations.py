"""One start of the job for one date: what it was asked, which runs it must finish, and what came of it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from db.again import Again, queue_again
from db.database import Database, reconnecting
from db.ownership import Process, adopt_interrupted
from db.runs import dump_settings, hand_over, load_settings, open_run
from db.schema import SHARD_COUNTS, invocations, now, readings, runs, shards
from summarizer.settings import Settings


@dataclass(frozen=True)
class Invocation:
    id: str
    run_date: date
    settings: Settings
    token_audit: bool
    last_earlier_run_id: int
    run_id: int | None  # the run that it began to fill
    finished: bool


@dataclass(frozen=True)
class Totals:
    sources: int
    failed_sources: int
    corrected: int
    repeats: int
    rejected: int
    articles: int
    failed: int  # articles that were stored, and could not be summarized
    sentences: int
    optimal: int
    relaxed: int
    unproven: int
    verbatim: int
    source_words: int
    summary_words: int
    seconds: float


@reconnecting
def begin_invocation(
    database: Database,
    invocation_id: str,
    *,
    run_date: date,
    settings: Settings,
    token_audit: bool = True,
    will_ingest: bool = False,
    take_over: bool = False,
    again: Again | None = None,
    process: Process | None = None,
) -> None:
    """Record it, make it the owner of interrupted runs, and open its own run if it has anything to add."""
    process = process or Process.current()
    with database.transaction() as connection:
        if connection.execute(invocations.select().filter_by(id=invocation_id)).first():
            return
        connection.execute(
            invocations.insert().values(
                id=invocation_id,
                run_date=run_date,
                settings=dump_settings(settings),
                token_audit=token_audit,
                last_earlier_run_id=connection.scalar(sa.select(sa.func.max(runs.c.id))) or 0,
                host=process.host,
                pid=process.pid,
                started_at=now(),
            )
        )
        adopt_interrupted(connection, invocation_id, process)
        taken = (
            connection.scalars(sa.select(runs.c.id).filter_by(finished_at=None)).all() if take_over else []
        )
        if not (will_ingest or taken or again):
            return
        run_id = open_run(connection, invocation_id, run_date, settings, token_audit=token_audit)
        connection.execute(invocations.update().filter_by(id=invocation_id).values(run_id=run_id))
        for abandoned in sorted(set(taken) - {run_id}):
            hand_over(connection, abandoned, run_id)
        if again:
            queue_again(connection, again, run_id)


@reconnecting
def get_invocation(database: Database, invocation_id: str) -> Invocation | None:
    with database.connect() as connection:
        row = connection.execute(invocations.select().filter_by(id=invocation_id)).one_or_none()
    if row is None:
        return None
    return Invocation(
        id=row.id,
        run_date=row.run_date,
        settings=load_settings(row.settings),
        token_audit=row.token_audit,
        last_earlier_run_id=row.last_earlier_run_id,
        run_id=row.run_id,
        finished=row.finished_at is not None,
    )


@reconnecting
def count_begun(database: Database, invocation_ids: Collection[str]) -> int:
    with database.connect() as connection:
        query = sa.select(sa.func.count()).where(invocations.c.id.in_(invocation_ids))
        return connection.execute(query).scalar_one()


@reconnecting
def finish_invocation(database: Database, *invocation_ids: str) -> None:
    update = invocations.update().where(invocations.c.id.in_(invocation_ids))
    with database.transaction() as connection:
        connection.execute(update.values(finished_at=now()))


def interrupted_runs(
    database: Database, invocation: Invocation, *, will_ingest: bool, until: date | None = None
) -> list[int]:
    """The unfinished runs from before the invocation, but for those that it is about to go on filling."""
    condition = runs.c.id <= invocation.last_earlier_run_id
    if will_ingest:
        condition &= ~(_is_like(invocation, until) & (runs.c.status == "ingesting"))
    return _unfinished(database, condition)


def unfinished_runs(database: Database) -> list[int]:
    return _unfinished(database, sa.true())


def own_runs(database: Database, invocation: Invocation) -> list[int]:
    """The unfinished runs that may hold what the invocation added: several, if another overlapped it."""
    last = sa.select(sa.func.max(readings.c.run_id)).filter_by(invocation_id=invocation.id).scalar_subquery()
    return _unfinished(
        database, _is_like(invocation) & (runs.c.id <= sa.func.coalesce(last, invocation.run_id or 0))
    )


def _is_like(invocation: Invocation, until: date | None = None) -> sa.ColumnElement[bool]:
    return sa.and_(
        runs.c.run_date.between(invocation.run_date, until or invocation.run_date),
        runs.c.settings == dump_settings(invocation.settings),
        runs.c.token_audit == invocation.token_audit,
    )


@reconnecting
def _unfinished(database: Database, condition: sa.ColumnElement[bool]) -> list[int]:
    with database.connect() as connection:
        return sorted(connection.scalars(sa.select(runs.c.id).filter_by(finished_at=None).where(condition)))


@reconnecting
def invocation_totals(database: Database, *invocation_ids: str) -> Totals:
    """What they read, and what the runs that ended since their start have summarized."""
    with database.connect() as connection:
        start = connection.execute(
            sa.select(sa.func.min(invocations.c.started_at)).where(invocations.c.id.in_(invocation_ids))
        ).scalar_one()
        read = sa.select(
            sa.func.count().label("sources"),
            sa.func.count(readings.c.error).label("failed_sources"),
            *_sums(readings, "corrected", "repeats", "rejected"),
        ).where(readings.c.invocation_id.in_(invocation_ids))
        ended = sa.select(runs.c.id).where(runs.c.finished_at >= start, runs.c.status == "complete")
        made = sa.select(*_sums(shards, "articles", "failed", *SHARD_COUNTS)).where(
            shards.c.run_id.in_(ended)
        )
        counts = {**connection.execute(read).one()._asdict(), **connection.execute(made).one()._asdict()}
    return Totals(**counts, seconds=(now() - start).total_seconds())


def _sums(table: sa.Table, *names: str) -> list[sa.Label[int]]:
    return [sa.func.coalesce(sa.func.sum(table.c[name]), 0).label(name) for name in names]
