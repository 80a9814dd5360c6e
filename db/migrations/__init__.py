"""Creating and upgrading the schema, with Alembic."""

import time
from pathlib import Path

import sqlalchemy as sa

from db.database import BUSY_SECONDS, Database, DatabaseError, reconnecting
from db.migrations.views import keeping_views

VERSION_TABLE = "bluepencil_version"

_FOLDER = Path(__file__).parent
# A revision's file is named for it: r0001_first_schema.py holds revision "0001".
REVISIONS = sorted(path.name[1:5] for path in (_FOLDER / "versions").glob("r[0-9]*.py"))


@reconnecting
def stored_revision(database: Database) -> str | None:
    """The schema's revision, or None for an empty database. A newer or foreign database is refused."""
    if database.is_missing_file:
        return None
    with database.connect() as connection:
        tables = sa.inspect(connection).get_table_names()
        if not tables:
            return None
        if VERSION_TABLE not in tables:
            raise DatabaseError(
                f"the database {database.name} belongs to another program (it has the table "
                f"{tables[0]!r}); give Bluepencil a database or a schema of its own"
            )
        revision: str | None = connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if revision not in REVISIONS:
        raise DatabaseError(
            f"the database {database.name} has schema {revision}, from a newer release; "
            f"this one knows up to {REVISIONS[-1]}, so upgrade Bluepencil"
        )
    return revision


def is_current(database: Database) -> bool:
    return stored_revision(database) == REVISIONS[-1]


def require_current(database: Database) -> None:
    """For a command that only reads, and so creates and upgrades nothing."""
    revision = stored_revision(database)
    if revision is None:
        raise DatabaseError(f"the database {database.name} is missing or empty; run the job first")
    if revision != REVISIONS[-1]:
        raise DatabaseError(f"the database {database.name} is from an older release; the job will upgrade it")


@reconnecting
def upgrade(database: Database) -> None:
    """Create the schema or bring it up to date, in one transaction."""
    if is_current(database):
        return
    from alembic import command
    from alembic.config import Config

    if database.is_sqlite:
        _use_write_ahead_log(database)
    config = Config()
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    with database.transaction() as connection, keeping_views(connection):
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _use_write_ahead_log(database: Database) -> None:
    """So that readers and the writer never wait for each other. The file remembers it."""
    deadline = time.monotonic() + BUSY_SECONDS
    with database.connect() as connection:
        while True:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                return
            except sa.exc.OperationalError as error:
                # SQLite ignores its busy timeout when two processes make this change at once.
                if "locked" not in str(error.orig) or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)
