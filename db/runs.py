"""The life of a run: ingesting, frozen, compressing, then complete or abandoned, and at last pruned."""

import dataclasses
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from db.database import Database, DatabaseError, reconnecting
from db.schema import documents, idf_tables, now, results, run_rates, runs, shards
from summarizer.settings import Settings

MAX_SHARDS = 2000  # Luigi's scheduler looks at every waiting task each time that it hands one out
_PAGE = 200


@dataclass(frozen=True)
class Run:
    id: int
    run_date: date
    status: str
    settings: Settings
    signature: str | None
    finished: bool
    token_audit: bool
    owner: str  # the invocation that answers for it


def dump_settings(settings: Settings) -> str:
    """Runs are matched by this text, so a setting that the first release lacked is left out while unset."""
    values = dataclasses.asdict(settings)
    for name in ("encoder", "judge"):
        if values[name] == getattr(Settings, name):
            del values[name]
    return json.dumps(values, sort_keys=True)


def load_settings(text: str) -> Settings:
    """Settings that were added after the text was stored take their defaults."""
    stored = json.loads(text)
    if unknown := stored.keys() - {field.name for field in dataclasses.fields(Settings)}:
        raise DatabaseError(
            f"a run has settings from a newer release ({', '.join(sorted(unknown))}); upgrade"
        )
    return Settings(**stored)


def with_feed_rates(settings: Settings, rates: str | None, rate: float | None) -> Settings:
    """The settings of a document. Its feed's table of rates also displaces the run's single rate."""
    if rates is None and rate is None:
        return settings
    return dataclasses.replace(settings, rates=rates or settings.rates, rate=rate)


@reconnecting
def feed_rates(database: Database, run_id: int) -> list[tuple[str | None, float | None]]:
    """Each `rates` and `rate` that some of the run's documents have of their own."""
    query = sa.select(run_rates.c.rates, run_rates.c.rate).filter_by(run_id=run_id)
    with database.connect() as connection:
        return [(row.rates, row.rate) for row in connection.execute(query)]


@reconnecting
def get_run(database: Database, run_id: int) -> Run:
    with database.connect() as connection:
        row = connection.execute(runs.select().where(runs.c.id == run_id)).one_or_none()
    if row is None:
        raise DatabaseError(
            f"the database {database.name} has no run {run_id}; the view run_log lists its runs"
        )
    settings, finished = load_settings(row.settings), row.finished_at is not None
    return Run(
        row.id, row.run_date, row.status, settings, row.signature, finished, row.token_audit, row.owner
    )


@reconnecting
def database_parser(database: Database) -> str | None:
    """The parser of the latest run that got as far as compressing."""
    query = sa.select(runs.c.parser).where(runs.c.signature.is_not(None)).order_by(runs.c.id.desc()).limit(1)
    with database.connect() as connection:
        return connection.scalar(query)


def open_run(
    connection: sa.Connection, invocation_id: str, run_date: date, settings: Settings, *, token_audit: bool
) -> int:
    """The run that is collecting documents for this date and these settings, begun now if there is none.

    Overlapping and restarted invocations thus fill one run, and arrive at the idf that a single one would.
    """
    identity = {"run_date": run_date, "settings": dump_settings(settings), "token_audit": token_audit}
    found = connection.scalar(
        sa.select(runs.c.id).filter_by(finished_at=None, status="ingesting", **identity)
    )
    if found is not None:
        connection.execute(runs.update().filter_by(id=found).values(active_at=now()))
        return found
    insert = runs.insert().values(
        status="ingesting",
        parser=settings.parser,
        owner=invocation_id,
        started_at=now(),
        active_at=now(),
        **identity,
    )
    return connection.execute(insert.returning(runs.c.id)).scalar_one()


@reconnecting
def freeze_documents(database: Database, run_id: int, *, shard_size: int) -> None:
    """Close the run to new documents and divide it into shards. Does nothing the second time."""
    with database.transaction() as connection:
        close = (
            runs.update().filter_by(id=run_id, status="ingesting").values(status="frozen", frozen_at=now())
        )
        if not connection.execute(close).rowcount:
            return
        count = connection.execute(sa.select(sa.func.count()).where(results.c.run_id == run_id)).scalar_one()
        size = max(shard_size, -(-count // MAX_SHARDS))
        number = (sa.func.row_number(type_=sa.Integer).over(order_by=results.c.id) - 1) // size
        members = sa.select(results.c.id, number.label("number")).where(results.c.run_id == run_id).subquery()
        ranges = sa.select(
            sa.literal(run_id),
            members.c.number,
            sa.func.min(members.c.id),
            sa.func.max(members.c.id),
            sa.func.count(),
        ).group_by(members.c.number)
        columns = ["run_id", "number", "first_result_id", "last_result_id", "articles"]
        connection.execute(shards.insert().from_select(columns, ranges))
        own = sa.select(results.c.run_id, documents.c.rates, documents.c.rate).join(documents).distinct()
        own = own.where(
            results.c.run_id == run_id, documents.c.rates.is_not(None) | documents.c.rate.is_not(None)
        )
        connection.execute(run_rates.insert().from_select(["run_id", "rates", "rate"], own))


def run_texts(database: Database, run_id: int) -> Iterator[str]:
    """The texts of a frozen run, fetched a page at a time."""
    last = 0
    while page := _texts_after(database, run_id, last):
        yield from (row.text for row in page)
        last = page[-1].id


@reconnecting
def _texts_after(database: Database, run_id: int, result_id: int) -> Sequence[sa.Row[int, str]]:
    query = sa.select(results.c.id, documents.c.text).join(documents).where(results.c.run_id == run_id)
    with database.connect() as connection:
        return connection.execute(
            query.where(results.c.id > result_id).order_by(results.c.id).limit(_PAGE)
        ).all()


@reconnecting
def freeze_idf(database: Database, run_id: int, *, idf: bytes | None, signature: str) -> None:
    """The first caller's table stands. A run without documents has none."""
    with database.transaction() as connection:
        update = runs.update().filter_by(id=run_id, status="frozen")
        if connection.execute(update.values(status="compressing", signature=signature)).rowcount and idf:
            connection.execute(idf_tables.insert().values(run_id=run_id, content=idf))


@reconnecting
def load_idf(database: Database, run_id: int) -> bytes:
    with database.connect() as connection:
        return connection.execute(sa.select(idf_tables.c.content).filter_by(run_id=run_id)).scalar_one()


@reconnecting
def complete_run(database: Database, run_id: int) -> None:
    with database.transaction() as connection:
        if connection.execute(shards.select().filter_by(run_id=run_id, finished_at=None).limit(1)).first():
            raise RuntimeError(f"run {run_id} still has shards to compress")
        update = runs.update().filter_by(id=run_id, status="compressing")
        connection.execute(update.values(status="complete", finished_at=now()))


def hand_over(connection: sa.Connection, run_id: int, successor_id: int) -> None:
    """Abandon a run. What it has summarized stays, and the rest goes to a run that is still ingesting."""
    connection.execute(shards.delete().filter_by(run_id=run_id, finished_at=None))
    queued = sa.select(results.alias().c.document_id).filter_by(run_id=successor_id)
    connection.execute(
        results.delete().filter_by(run_id=run_id, summary=None).where(results.c.document_id.in_(queued))
    )
    connection.execute(results.update().filter_by(run_id=run_id, summary=None).values(run_id=successor_id))
    connection.execute(runs.update().filter_by(id=run_id).values(status="abandoned", finished_at=now()))
