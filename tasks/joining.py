"""Which of the unfinished runs a start of the job takes up. Another job may still be at work on one."""

import dataclasses
import logging
import time
from datetime import date

from compressor.errors import SettingError
from db import invocations, runs
from db.database import Database
from db.ownership import Process, held_by_others
from summarizer.settings import Settings

POLL_SECONDS = 0.5

logger = logging.getLogger(__name__)


def earlier_runs(
    database: Database, invocation: invocations.Invocation, process: Process, *, until: date | None
) -> list[runs.Run]:
    """For a job with work of its own: the interrupted runs, and live ones that it would have made alike."""
    ids = invocations.interrupted_runs(database, invocation, will_ingest=True, until=until)
    held = held_by_others(database, process)
    return [
        run
        for run in (runs.get_run(database, run_id) for run_id in ids)
        if run.id not in held or (run.status == "compressing" and run.settings == invocation.settings)
    ]


def await_runs(database: Database, asked: Settings, process: Process, *, seconds: float) -> list[runs.Run]:
    """For a job without sources: the runs that it can work on.

    It waits as long as another job is preparing one, and for `seconds` if there is none at all.
    """
    deadline = time.monotonic() + seconds
    announced: set[int] = set()
    while True:
        unfinished = [runs.get_run(database, run_id) for run_id in invocations.unfinished_runs(database)]
        held = held_by_others(database, process)
        for run in unfinished:
            if run.id in held:
                _check_agreement(run, asked)
        ready = [run for run in unfinished if run.id not in held or run.status == "compressing"]
        if ready or (not unfinished and time.monotonic() >= deadline):
            return ready
        for run_id in {run.id for run in unfinished} - announced:
            logger.info("Waiting for run %s, whose sources another job is still reading", run_id)
            announced.add(run_id)
        time.sleep(POLL_SECONDS)


def _check_agreement(run: runs.Run, asked: Settings) -> None:
    """A setting left at its default asks for nothing: the run's own applies."""
    for field in dataclasses.fields(Settings):
        ours, theirs = getattr(asked, field.name), getattr(run.settings, field.name)
        if ours not in (field.default, theirs):
            raise SettingError(
                f"run {run.id} has {field.name} = {theirs!r}, but this worker was given {ours!r}; "
                "give the same, or leave it out"
            )
