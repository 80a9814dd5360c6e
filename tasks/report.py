"""A run's report, as a Luigi task."""

import logging
from datetime import date as Date
from pathlib import Path
from typing import Any

import luigi

from db.database import Database
from db.queries import find_runs
from tasks.base import DatabaseTask
from tasks.configured import DEFAULT_DATABASE, configured
from tasks.parameters import UrlParameter, ValueParameter
from tasks.stored import REPORT_PATH, choose_run, open_database, run_path, save_report

_HEAD_BYTES = 512

logger = logging.getLogger(__name__)


class ReportRun(DatabaseTask):
    """Write a stored run's report, unless the file already shows the run as it stands."""

    database = UrlParameter(default="", description="a SQLAlchemy URL (default: that of SummarizeCorpus)")
    run_id = ValueParameter(int, default=None, description="default: the latest run that summarized anything")
    date = ValueParameter(Date.fromisoformat, default=None, description="only a run of this date")
    path = luigi.Parameter(
        default=REPORT_PATH,
        description=f"the file, which may hold {{run}} and {{date}} (default: {REPORT_PATH})",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.database = self.database or configured("database") or DEFAULT_DATABASE

    def is_marked(self, database: Database) -> bool:
        from summarizer.report import stamp_of

        run = find_runs(database, run_id=self.run_id, run_date=self.date)[0]
        try:
            with Path(run_path(self.path, run)).expanduser().open("rb") as file:
                return stamp_of(run).encode() in file.read(_HEAD_BYTES)
        except OSError:
            return False

    def run(self) -> None:
        database = open_database(self.database)
        run = choose_run(database, self.run_id, self.date)
        path = run_path(self.path, run)
        save_report(database, run, path)
        logger.info("Report of run %s: %s", run.run_id, path)
