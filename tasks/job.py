"""The nightly job."""

import dataclasses
import logging
import uuid
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

import luigi

from compressor.errors import BluepencilError, InputError, SettingError
from db import invocations, migrations, runs
from db.database import Database
from summarizer.settings import Settings
from summarizer.sources import SAMPLE_FEED
from tasks import messages
from tasks.base import DatabaseTask
from tasks.ingest import ReadsSources
from tasks.options import settings_from
from tasks.parameters import UrlParameter, ValueParameter, with_settings
from tasks.run import SHARD_SIZE, FinishRun, may_preload, summarizer_for

DEFAULT_DATABASE = "sqlite:///bluepencil.db"
SAMPLE_DATABASE = "sqlite:///bluepencil-sample.db"

logger = logging.getLogger(__name__)


class InvocationTask(DatabaseTask):
    """A task that is done once for each start of the job."""

    invocation = luigi.Parameter()

    def stored_invocation(self) -> invocations.Invocation:
        stored = invocations.get_invocation(self.db, self.invocation)
        assert stored, "StartJob comes first"
        return stored


class StartJob(InvocationTask):
    """Check the settings, create or upgrade the database, and record what was asked."""

    date = luigi.DateParameter()
    settings = luigi.Parameter()
    take_over = luigi.BoolParameter()

    def is_marked(self, database: Database) -> bool:
        return invocations.get_invocation(database, self.invocation) is not None

    @cached_property
    def checked_settings(self) -> Settings:
        """The settings, with the parser that `auto` stands for."""
        from compressor.parsing import resolve_parser

        settings = runs.load_settings(self.settings)
        exists = migrations.stored_revision(self.db) is not None
        parser = settings.parser
        if parser == "auto" and exists and (earlier := runs.database_parser(self.db)):
            logger.info("Parser: %s, as in this database's last run", earlier)
            parser = earlier
        summarizer_for.cache_clear()  # a rules file may have changed since this process last ran the job
        return dataclasses.replace(settings, parser=resolve_parser(parser, settings.parser_model))

    def run(self) -> None:
        settings = self.checked_settings
        # The signature needs every model, so a missing one is found before a run is bound to it.
        logger.info("Signature: %s", summarizer_for(settings).signature)
        migrations.upgrade(self.db)
        invocations.begin_invocation(
            self.db, self.invocation, run_date=self.date, settings=settings, take_over=self.take_over
        )


class SummarizeSources(InvocationTask, ReadsSources):
    """Read the sources and summarize what is new, whether or not an earlier run can be finished."""

    shard_size = luigi.IntParameter(significant=False)

    def requires(self) -> list[luigi.Task]:
        return self.ingest_tasks()

    def is_marked(self, database: Database) -> bool:
        all_read = all(task.complete() for task in self.requires())
        return all_read and not invocations.own_runs(database, self.stored_invocation())

    def run(self) -> Iterator[list[luigi.Task]]:
        own_runs = invocations.own_runs(self.db, self.stored_invocation())
        yield [self.clone(FinishRun, run_id=run_id) for run_id in own_runs]


@with_settings
class SummarizeCorpus(InvocationTask, ReadsSources):
    """Finish any interrupted run, then read the sources and summarize what is new in them."""

    database = UrlParameter(default="", description=f"a SQLAlchemy URL (default: {DEFAULT_DATABASE})")
    date = luigi.DateParameter(
        default=datetime.now(UTC).date(), description="the run's date (default: today in UTC)"
    )
    strict = luigi.BoolParameter(description="fail if any input is rejected")
    max_failed_share = ValueParameter(
        float, default=0.5, description="fail if a greater share of the sources fails (default: 0.5)"
    )
    shard_size = ValueParameter(
        int, default=SHARD_SIZE, description=f"articles in one task and transaction (default: {SHARD_SIZE})"
    )
    take_over = luigi.BoolParameter(
        description="summarize what interrupted runs have left under these settings, not under their own"
    )
    invocation = luigi.Parameter(
        default=uuid.uuid4().hex,
        description="a name for this start of the job (default: new in each process)",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.warning = ""
        if not self.source and not self.database:
            self.source, self.database = (str(SAMPLE_FEED),), SAMPLE_DATABASE
            self.warning = "No source or database is set: summarizing the bundled sample of invented news"
        elif not self.source:
            self.warning = "No source is set: only finishing interrupted runs"
        self.database = self.database or DEFAULT_DATABASE
        if self.db.is_sqlite:  # as an absolute path, or one scheduler would confuse two folders' databases
            self.database = self.db.url.render_as_string()
        if self.shard_size < 1:
            raise SettingError(f"shard_size is {self.shard_size}; give 1 or more")
        if not 0 <= self.max_failed_share <= 1:
            raise SettingError(f"max_failed_share is {self.max_failed_share}; give a share from 0 to 1")

    def requires(self) -> luigi.Task:
        return self.clone(StartJob, settings=runs.dump_settings(settings_from(self)))

    def is_marked(self, database: Database) -> bool:
        stored = invocations.get_invocation(database, self.invocation)
        return stored is not None and stored.finished

    def run(self) -> Iterator[list[luigi.Task]]:
        interrupted = invocations.interrupted_runs(
            self.db, self.stored_invocation(), will_ingest=bool(self.source)
        )
        yield [
            *(self.clone(FinishRun, run_id=run_id) for run_id in interrupted),
            self.clone(SummarizeSources),
        ]
        totals = invocations.invocation_totals(self.db, self.invocation)
        messages.log_totals(totals)
        if totals.failed_sources > self.max_failed_share * totals.sources:
            raise InputError(f"{totals.failed_sources} of {totals.sources} sources failed; see source_health")
        if self.strict and totals.rejected:
            raise InputError(
                f"--strict is set and {totals.rejected} inputs were rejected; see rejected_inputs"
            )
        invocations.finish_invocation(self.db, self.invocation)


@SummarizeCorpus.event_handler(luigi.Event.DEPENDENCY_DISCOVERED)
def _before_any_task(job: SummarizeCorpus, start: StartJob) -> None:
    """This runs once, in Luigi's main process, so the models that it loads serve every forked task."""
    messages.log_start(job.db, job.warning)
    with suppress(BluepencilError):  # StartJob meets the same fault, and reports it
        if may_preload(start.checked_settings):
            _ = summarizer_for(start.checked_settings).signature
