"""Connections and transactions."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from sqlalchemy import exc

from compressor.errors import BluepencilError
from summarizer.sources.names import hide_password

BUSY_SECONDS = 120
CONNECT_SECONDS = 20
RECONNECT_SECONDS = 120
_RECONNECT_PAUSE = 0.5
_WRITER_LOCK = int.from_bytes(b"bluepncl")  # PostgreSQL names its advisory locks by number
_EXAMPLES = "write sqlite:///news.db or postgresql://user:password@host/name"

_engines: dict[tuple[int, sa.URL], sa.Engine] = {}
_reached: set[sa.URL] = set()  # a server that has never answered is more likely misnamed than restarting

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

logger = logging.getLogger(__name__)


class DatabaseError(BluepencilError):
    """The database cannot be reached, written or understood."""


class _InterruptedError(DatabaseError):
    """The server went away, or gave up on the transaction. The same work may succeed in a moment."""


class Database:
    """A database by its SQLAlchemy URL. Cheap to make, and safe to carry across a fork."""

    def __init__(self, url: str) -> None:
        self.url = _parse_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.name = hide_password(url) if not self.is_sqlite else f"sqlite:///{self.url.database}"

    def __repr__(self) -> str:
        return f"Database({self.name!r})"

    @property
    def is_missing_file(self) -> bool:
        return self.is_sqlite and not Path(str(self.url.database)).exists()

    @contextmanager
    def connect(self) -> Iterator[sa.Connection]:
        """For reading: each statement sees what is committed."""
        try:
            with self._engine().connect() as connection:
                _reached.add(self.url)
                yield connection
        except exc.DBAPIError as error:
            if not _is_environmental(error):
                raise
            cause = " ".join(str(error.orig).split())
            kind = _InterruptedError if not self.is_sqlite and _is_passing(error) else DatabaseError
            raise kind(f"cannot use the database {self.name}: {cause}") from error

    @contextmanager
    def transaction(self, *, exclusive: bool = True) -> Iterator[sa.Connection]:
        """For writing. Exclusive transactions take turns, so one may act on what it has just read."""
        with self.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif exclusive:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_WRITER_LOCK)))
            yield connection
            connection.commit()

    def _engine(self) -> sa.Engine:
        key = (os.getpid(), self.url)
        if key not in _engines:
            try:
                _engines[key] = _create_engine(self.url)
            except (ImportError, exc.NoSuchModuleError) as error:
                raise DatabaseError(
                    f"there is no driver for {self.name} ({error}); "
                    'for PostgreSQL, run pip install ".[postgresql]" in the checkout'
                ) from error
        return _engines[key]


def reconnecting(
    work: Callable[Concatenate[Database, _Parameters], _Result],
) -> Callable[Concatenate[Database, _Parameters], _Result]:
    """Repeat the work if the server restarts. It must be safe to repeat, even after its commit."""

    @wraps(work)
    def repeat(database: Database, /, *args: _Parameters.args, **kwargs: _Parameters.kwargs) -> _Result:
        deadline = None
        while True:
            try:
                return work(database, *args, **kwargs)
            except _InterruptedError as error:
                if deadline and time.monotonic() > deadline:
                    logger.error("Giving up: %s", error)
                    _reached.discard(database.url)
                if database.url not in _reached:
                    raise
                if deadline is None:
                    deadline = time.monotonic() + RECONNECT_SECONDS
                    logger.warning("Trying again for %d s: %s", RECONNECT_SECONDS, error)
                time.sleep(_RECONNECT_PAUSE)

    return repeat


def _parse_url(text: str) -> sa.URL:
    try:
        url = sa.make_url(text)
    except (exc.ArgumentError, ValueError):
        raise DatabaseError(f"the database {hide_password(text)!r} is not a URL; {_EXAMPLES}") from None
    if url.drivername in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "postgresql":
        if "@" in (url.host or ""):
            raise DatabaseError(f"write each @ in the password of {hide_password(text)} as %40")
        return url
    if url.get_backend_name() != "sqlite":
        raise DatabaseError(
            f"the database {hide_password(text)} is neither SQLite nor PostgreSQL, "
            f"and Bluepencil supports no other engine; {_EXAMPLES}"
        )
    if not url.database or url.database == ":memory:":
        raise DatabaseError(f"a database in memory would lose the results; {_EXAMPLES}")
    return url.set(database=str(Path(url.database).expanduser().absolute()))


def _create_engine(url: sa.URL) -> sa.Engine:
    # Without a pool, no connection is open when Luigi forks, and none outlives a restart of the server.
    options: dict[str, Any] = {"poolclass": sa.NullPool, "hide_parameters": True}
    if url.get_backend_name() == "postgresql":
        timeout = {} if "connect_timeout" in url.query else {"connect_timeout": CONNECT_SECONDS}
        return sa.create_engine(url, connect_args=timeout, **options)
    timeout = {} if "timeout" in url.query else {"timeout": BUSY_SECONDS}
    engine = sa.create_engine(url, connect_args={"isolation_level": None, **timeout}, **options)
    sa.event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA foreign_keys = ON"))
    return engine


def _is_passing(error: exc.DBAPIError) -> bool:
    """By PostgreSQL's classes: a lost connection, a deadlock, a shutdown, or no free connection."""
    state = getattr(error.orig, "sqlstate", None)
    return state is None or state.startswith(("08", "40", "57P", "53300"))


def _is_environmental(error: exc.DBAPIError) -> bool:
    """Locked, full, unreachable, damaged or not permitted, as opposed to a fault in our own SQL."""
    if getattr(error.orig, "sqlite_errorname", None) == "SQLITE_ERROR":
        return False
    not_permitted = getattr(error.orig, "sqlstate", None) in ("42501", "25006")
    return not_permitted or isinstance(error, exc.OperationalError) or type(error) is exc.DatabaseError
