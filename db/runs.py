"""The life of a run: ingesting, frozen, compressing, and then complete or abandoned."""

import dataclasses
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from db.database import Database, DatabaseError
from db.schema import documents, idf_tables, now, results, runs, shards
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


def dump_settings(settings: Settings) -> str:
    return json.dumps(dataclasses.asdict(settings), sort_keys=True)


def load_settings(text: str) -> Settings:
    """Settings that were added after the text was stored take their defaults."""
    stored = json.loads(text)
    if unknown := stored.keys() - {field.name for field in dataclasses.fields(Settings)}:
        raise DatabaseError(
            f"a run has settings from a newer release ({', '.join(sorted(unknown))}); upgrade"
        )
    return Settings(**stored)


def get_run(database: Database, run_id: int) -> Run:
    with database.connect() as connection:
        row = connection.execute(runs.select().where(runs.c.id == run_id)).one_or_none()
    if row is None:
        raise DatabaseError(
            f"the database {database.name} has no run {run_id}; the view run_log lists its runs"
        )
    settings = load_settings(row.settings)
    return Run(row.id, row.run_date, row.status, settings, row.signature, row.finished_at is not None)


def database_parser(database: Database) -> str | None:
    """The parser of the latest run that got as far as compressing."""
    query = sa.select(runs.c.parser).where(runs.c.signature.is_not(None)).order_by(runs.c.id.desc()).limit(1)
    with database.connect() as connection:
        return connection.scalar(query)


def open_run(connection: sa.Connection, run_date: date, settings: Settings) -> int:
    """The run that is collecting documents for this date and these settings, begun now if there is none.

    Overlapping and restarted invocations thus fill one run, and arrive at the idf that a single one would.
    """
    identity = {"run_date": run_date, "settings": dump_settings(settings), "status": "ingesting"}
    found = connection.scalar(sa.select(runs.c.id).filter_by(finished_at=None, **identity))
    if found is not None:
        return found
    insert = runs.insert().values(parser=settings.parser, started_at=now(), **identity)
    return connection.execute(insert.returning(runs.c.id)).scalar_one()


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


def run_texts(database: Database, run_id: int) -> Iterator[str]:
    """The texts of a frozen run, fetched a page at a time."""
    query = sa.select(results.c.id, documents.c.text).join(documents).where(results.c.run_id == run_id)
    last = 0
    while True:
        with database.connect() as connection:
            page = connection.execute(
                query.where(results.c.id > last).order_by(results.c.id).limit(_PAGE)
            ).all()
        if not page:
            return
        yield from (row.text for row in page)
        last = page[-1].id


def freeze_idf(database: Database, run_id: int, *, idf: bytes | None, signature: str) -> None:
    """The first caller's table stands. A run without documents has none."""
    with database.transaction() as connection:
        update = runs.update().filter_by(id=run_id, status="frozen")
        if connection.execute(update.values(status="compressing", signature=signature)).rowcount and idf:
            connection.execute(idf_tables.insert().values(run_id=run_id, content=idf))


def load_idf(database: Database, run_id: int) -> bytes:
    with database.connect() as connection:
        return connection.execute(sa.select(idf_tables.c.content).filter_by(run_id=run_id)).scalar_one()


def complete_run(database: Database, run_id: int) -> None:
    with database.transaction() as connection:
        if connection.execute(shards.select().filter_by(run_id=run_id, finished_at=None).limit(1)).first():
            raise RuntimeError(f"run {run_id} still has shards to compress")
        update = runs.update().filter_by(id=run_id, status="compressing")
        connection.execute(update.values(status="complete", finished_at=now()))


def hand_over(connection: sa.Connection, run_id: int, successor_id: int) -> None:
    """Abandon a run. What it has summarized stays, and the rest goes to a run that is still ingesting."""
    connection.execute(shards.delete().filter_by(run_id=run_id, finished_at=None))
    connection.execute(results.update().filter_by(run_id=run_id, summary=None).values(run_id=successor_id))
    connection.execute(runs.update().filter_by(id=run_id).values(status="abandoned", finished_at=now()))
