"""Whether the job that answers for an unfinished run is still at work, or was interrupted."""

import os
import socket
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa

from db.database import Database, reconnecting
from db.schema import invocations, now, runs

# A process on another machine cannot be seen, so it counts as alive until its run is this long idle.
# A wrong guess loses nothing: at worst, one night's articles are divided between two runs.
IDLE_LIMIT = timedelta(minutes=30)


@dataclass(frozen=True)
class Process:
    host: str
    pid: int

    @classmethod
    def current(cls) -> "Process":
        return cls(socket.gethostname(), os.getpid())


def adopt_interrupted(connection: sa.Connection, invocation_id: str, process: Process) -> None:
    unfinished = connection.scalars(sa.select(runs.c.id).filter_by(finished_at=None)).all()
    orphans = set(unfinished) - _held(connection, process)
    connection.execute(
        runs.update().where(runs.c.id.in_(orphans)).values(owner=invocation_id, active_at=now())
    )


@reconnecting
def held_by_others(database: Database, process: Process) -> set[int]:
    """The unfinished runs whose owner is another living process."""
    with database.connect() as connection:
        return _held(connection, process)


def _held(connection: sa.Connection, process: Process) -> set[int]:
    query = sa.select(runs.c.id, invocations.c.host, invocations.c.pid).join(invocations)
    query = query.where(runs.c.finished_at.is_(None), runs.c.active_at > now() - IDLE_LIMIT)
    return {
        run_id
        for run_id, host, pid in connection.execute(query)
        if host != process.host or (pid != process.pid and _may_be_running(pid))
    }


def _may_be_running(pid: int) -> bool:
    if os.name != "posix":  # on Windows, any signal would end the process
        return True
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True
