"""What the commands and tasks that read a stored run share."""

import argparse
import io
import logging
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from compressor.errors import SettingError
from tasks.configured import add_database_argument
from tasks.dates import with_date

if TYPE_CHECKING:
    from db.database import Database
    from summarizer.stored import RunLog

REPORT_PATH = "bluepencil-report-{run}.html"

logger = logging.getLogger(__name__)


def add_run_arguments(parser: argparse.ArgumentParser) -> None:
    add_database_argument(parser)
    parser.add_argument("--run", type=int, help="a run_id (default: the latest run that summarized anything)")
    parser.add_argument("--date", type=iso_date, help="only a run of this date, as in 2026-12-25")


def iso_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date; write it as in 2026-12-25") from None


def open_database(url: str) -> "Database":
    from db.database import Database
    from db.migrations import require_current

    database = Database(url)
    require_current(database)
    return database


def choose_run(
    database: "Database", run_id: int | None, run_date: date | None, *, is_whole_day: bool = False
) -> "RunLog":
    """Warns of what the reader would miss: unless it takes the whole day, the other runs of that."""
    from db.queries import find_runs, last_failure_after

    run, *others = find_runs(database, run_id=run_id, run_date=run_date)
    if others and not is_whole_day:
        earlier = ", ".join(str(other.run_id) for other in others)
        logger.warning(
            "This is run %s; earlier runs of %s have articles too: %s", run.run_id, run.run_date, earlier
        )
    if run_id is None and run_date is None and (failed := last_failure_after(database, run.run_id)):
        logger.warning(
            "This is run %s; the later run %s had failures and summarized nothing", run.run_id, failed
        )
    if run.finished_at is None:
        logger.warning("Run %s is unfinished: it has %s articles so far", run.run_id, run.articles)
    return run


def run_path(pattern: str, run: "RunLog") -> str:
    return with_date(pattern.replace("{run}", str(run.run_id)), run.run_date)


def save_report(database: "Database", run: "RunLog", path: str) -> None:
    from db import queries
    from summarizer.report import write_report

    with output_file(path, database) as file:
        statistics = queries.run_statistics(database, run.run_id)
        write_report(file, run, statistics, queries.audited_articles(database, run.run_id))


@contextmanager
def output_file(name: str, database: "Database") -> Iterator[TextIO]:
    """UTF-8 with line ends as written. `-` is standard output; a file is replaced whole or not at all."""
    if name == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
        return
    path = Path(name).expanduser()
    try:
        if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
            with path.open("w", encoding="utf-8", newline="") as file:
                yield file
            return
        if path.exists() and database.is_sqlite and path.samefile(str(database.url.database)):
            raise SettingError(f"{name} is the database itself; write to another file")
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
        try:
            with partial.open("w", encoding="utf-8", newline="") as file:
                if path.exists():
                    shutil.copymode(path, partial)
                yield file
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SettingError(f"cannot write {name}: {error.strerror}") from error
