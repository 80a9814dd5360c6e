"""What the job's tasks share: the database, and completion marks that live in it."""

import logging
from collections.abc import Callable
from typing import Any

import luigi

from db.database import Database, DatabaseError
from db.migrations import is_current
from tasks.luigi_defaults import keeps_alive, set_command_line_defaults, set_exit_codes
from tasks.parameters import UrlParameter

set_exit_codes()

logger = logging.getLogger(__name__)


class DatabaseMark(luigi.Target):
    """Exists once the rows of a task's work have been committed."""

    def __init__(self, database: str, is_marked: Callable[[Database], bool]) -> None:
        self._url = database
        self._is_marked = is_marked

    def exists(self) -> bool:
        try:
            database = Database(self._url)
            return is_current(database) and self._is_marked(database)
        except DatabaseError:
            # The task will meet the same fault and report it. Here Luigi would print it as a bug.
            return False


class DatabaseTask(luigi.Task):
    """A task whose input, output and completion are all in the database, so any machine can run it."""

    database = UrlParameter()
    most_failures = 1

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        set_command_line_defaults()
        super().__init__(*args, **kwargs)

    @property
    def db(self) -> Database:
        return Database(self.database)

    @property
    def retry_count(self) -> int | None:
        """Without a limit, a worker that is kept alive would repeat a failing task for ever."""
        return self.most_failures if keeps_alive() else None

    def is_marked(self, database: Database) -> bool:
        raise NotImplementedError

    def output(self) -> DatabaseMark:
        return DatabaseMark(self.database, self.is_marked)


@DatabaseTask.event_handler(luigi.Event.PROCESS_FAILURE)
def _report_death(task: DatabaseTask, message: str) -> None:
    logger.error("%s; run the job again", message)  # Luigi tells of it only at the level INFO
