"""Whether the job could use a database. Nothing here changes it."""

import os
import sqlite3
from pathlib import Path

import sqlalchemy as sa

from db.database import Database, DatabaseError
from db.migrations import REVISIONS, stored_revision
from db.schema import metadata, runs, sources

OLDEST_SQLITE = (3, 38)  # the first that always has the JSON functions, which token_audit uses


def check(database: Database) -> str:
    """Says what state it is in, or raises what the job would meet."""
    revision = stored_revision(database)
    engine = _check_sqlite(database) if database.is_sqlite else _check_postgresql(database, revision)
    if revision is None:
        return f"{engine}; the job will create the schema"
    if revision != REVISIONS[-1]:
        return f"{engine}; the job will upgrade schema {revision} to {REVISIONS[-1]}"
    return f"{engine}; schema {revision} is current"


def remarks(database: Database) -> list[str]:
    """What an operator should know of a database whose schema is current."""
    with database.connect() as connection:
        unfinished = connection.execute(runs.select().filter_by(finished_at=None).order_by(runs.c.id)).all()
        failing = connection.scalar(sa.select(sa.func.count()).where(sources.c.consecutive_failures > 0))
    found = [f"run {run.id} of {run.run_date} is still {run.status}" for run in unfinished]
    return found + ([f"{failing} sources failed when last read; see source_health"] if failing else [])


def _check_sqlite(database: Database) -> str:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise DatabaseError(f"this Python has SQLite {sqlite3.sqlite_version}; {needed} or later is needed")
    path = Path(str(database.url.database))
    if not path.parent.is_dir():
        raise DatabaseError(f"the folder {path.parent} does not exist; create it")
    for place in (path.parent, path):  # the folder too, for the write-ahead log
        if place.exists() and not os.access(place, os.W_OK):
            raise DatabaseError(f"this user may not write {place}")
    return f"SQLite {sqlite3.sqlite_version}"


def _check_postgresql(database: Database, revision: str | None) -> str:
    with database.connect() as connection:
        if connection.exec_driver_sql("SHOW transaction_read_only").scalar() == "on":
            raise DatabaseError(f"the database {database.name} is read-only; is it a standby?")
        if revision != REVISIONS[-1]:
            if not connection.scalar(
                sa.select(sa.func.has_schema_privilege(sa.func.current_schema(), "CREATE"))
            ):
                raise DatabaseError(
                    f"the user of {database.name} may not create tables; make it the owner of the database"
                )
        else:
            for table in metadata.tables:
                rights = (
                    sa.func.has_table_privilege(table, right) for right in ("INSERT", "UPDATE", "DELETE")
                )
                if not connection.scalar(sa.select(sa.and_(*rights))):
                    raise DatabaseError(f"the user of {database.name} may not write the table {table}")
        return f"PostgreSQL {connection.exec_driver_sql('SHOW server_version').scalar_one().split()[0]}"
