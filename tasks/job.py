"""The nightly job."""

import uuid
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from datetime import date as Date
from typing import Any

import luigi

from compressor.errors import BluepencilError, SettingError
from db import runs
from db.database import Database
from summarizer.sources import SAMPLE_FEED
from tasks import dates, joining, messages
from tasks.configured import DEFAULT_DATABASE
from tasks.ingest import ReadsSources
from tasks.luigi_defaults import allow_sharing
from tasks.night import Backfill, EndJob, InvocationTask, StartJob, SummarizeSources
from tasks.options import settings_from
from tasks.parameters import UrlParameter, ValueParameter, with_settings
from tasks.run import SHARD_SIZE, may_preload, shared_tasks_done, summarizer_for

SAMPLE_DATABASE = "sqlite:///bluepencil-sample.db"


@with_settings
class SummarizeCorpus(InvocationTask, ReadsSources):
    """Finish any interrupted run, then read the sources and summarize what is new in them."""

    database = UrlParameter(default="", description=f"a SQLAlchemy URL (default: {DEFAULT_DATABASE})")
    date = luigi.DateParameter(
        default=datetime.now(UTC).date(), description="the run's date (default: today in UTC)"
    )
    until = ValueParameter(
        Date.fromisoformat,
        default=None,
        description="backfill each day from --date to this one, putting it in place of {date} in the sources",
    )
    resummarize = luigi.Parameter(
        default="",
        description="summarize stored articles again under these settings: all, DATE or FIRST..LAST",
    )
    strict = luigi.BoolParameter(description="fail if any input is rejected")
    max_failed_share = ValueParameter(
        float, default=0.5, description="fail if a greater share of the sources fails (default: 0.5)"
    )
    token_audit = luigi.BoolParameter(
        default=True,
        parsing=luigi.BoolParameter.EXPLICIT_PARSING,
        description="false to store no row for each token (default: true)",
    )
    shard_size = ValueParameter(
        int, default=SHARD_SIZE, description=f"articles in one task and transaction (default: {SHARD_SIZE})"
    )
    take_over = luigi.BoolParameter(
        description="summarize what interrupted runs have left under these settings, not under their own"
    )
    wait = ValueParameter(
        float, default=0.0, description="without sources: the seconds to wait for a run to join (default: 0)"
    )
    invocation = luigi.Parameter(
        default=uuid.uuid4().hex,
        description="a name for this start of the job (default: new in each process)",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._check()
        # One process may run the job for several dates or sources. The id ends in a hash of them all.
        self.invocation = f"{self.invocation}-{self.task_id[-10:]}"
        self.warning = ""
        if not (self.has_own_work or self.database or self.wait):
            self.source, self.database = (str(SAMPLE_FEED),), SAMPLE_DATABASE
            self.warning = "No source or database is set: summarizing the bundled sample of invented news"
        elif not (self.has_own_work or self.wait):
            self.warning = "No source is set: only finishing other runs"
        self.database = self.database or DEFAULT_DATABASE
        if self.db.is_sqlite:  # as an absolute path, or one scheduler would confuse two folders' databases
            self.database = self.db.url.render_as_string()

    def _check(self) -> None:
        if self.shard_size < 1:
            raise SettingError(f"shard_size is {self.shard_size}; give 1 or more")
        if not 0 <= self.max_failed_share <= 1:
            raise SettingError(f"max_failed_share is {self.max_failed_share}; give a share from 0 to 1")
        if not self.wait >= 0:
            raise SettingError(f"wait is {self.wait}; give a number of seconds, 0 or more")
        if self.resummarize:
            dates.parse_span("resummarize", self.resummarize)
        if self.until and self.until < self.date:
            raise SettingError(
                f"until is {self.until}, before the date {self.date}; give the first day as --date"
            )
        if self.until and not any(map(dates.is_dated, self.source)):
            raise SettingError("until needs a source with {date} in its name, as in 'saved/{date}.rss'")

    @property
    def has_own_work(self) -> bool:
        return bool(self.source or self.resummarize or self.take_over)

    def requires(self) -> luigi.Task:
        settings = runs.dump_settings(settings_from(self))
        return self.clone(StartJob, settings=settings, will_ingest=bool(self.source))

    def is_marked(self, database: Database) -> bool:
        return self._end().is_marked(database)

    def run(self) -> Iterator[list[luigi.Task]]:
        if self.complete():  # Luigi starts this method afresh after each list that it yields
            return
        if self.has_own_work:
            earlier = joining.earlier_runs(self.db, self.stored_invocation(), self.process, until=self.until)
            yield [*self.finishing(earlier), self.clone(Backfill if self.until else SummarizeSources)]
        else:
            while joined := joining.await_runs(self.db, settings_from(self), self.process, seconds=self.wait):
                yield self.finishing(joined)
        yield [*shared_tasks_done(self.database), self._end()]

    def _end(self) -> EndJob:
        return self.clone(EndJob, nights=len(dates.days(self.date, self.until or self.date)))


@SummarizeCorpus.event_handler(luigi.Event.DEPENDENCY_DISCOVERED)
def _before_any_task(job: SummarizeCorpus, start: StartJob) -> None:
    """This runs once, in Luigi's main process, so the models that it loads serve every forked task."""
    allow_sharing()
    messages.log_start(job.db, job.warning)
    with suppress(BluepencilError):  # StartJob meets the same fault, and reports it
        if may_preload(start.checked_settings):
            _ = summarizer_for(start.checked_settings).signature
