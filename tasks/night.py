"""The tasks that each start of the job does for itself, for one date or for a range."""

import dataclasses
import logging
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import luigi

from compressor.errors import InputError
from db import invocations, migrations, runs
from db.again import Again
from db.database import Database
from db.ownership import Process
from summarizer.settings import Settings
from tasks import dates, messages
from tasks.base import DatabaseTask
from tasks.ingest import ReadsSources
from tasks.run import FinishRun, summarizer_for

logger = logging.getLogger(__name__)


class InvocationTask(DatabaseTask):
    """A task that is done once for each start of the job."""

    invocation = luigi.Parameter()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.process = Process.current()  # Luigi's main process, though `run` may be in a child

    def stored_invocation(self) -> invocations.Invocation:
        stored = invocations.get_invocation(self.db, self.invocation)
        assert stored, "StartJob comes first"
        return stored

    def finishing(self, unfinished: list[runs.Run]) -> list[luigi.Task]:
        return [self.clone(FinishRun, run_id=run.id, owner=run.owner) for run in unfinished]

    def nightly_invocations(self, nights: int) -> list[str]:
        """Each date of a backfill is an invocation of its own."""
        return [self.invocation, *(f"{self.invocation}+{n}" for n in range(1, nights))]


class StartJob(InvocationTask):
    """Check the settings, create or upgrade the database, and record what was asked."""

    date = luigi.DateParameter()
    settings = luigi.Parameter()
    token_audit = luigi.BoolParameter()
    will_ingest = luigi.BoolParameter()
    take_over = luigi.BoolParameter()
    resummarize = luigi.Parameter(default="")

    def is_marked(self, database: Database) -> bool:
        return invocations.get_invocation(database, self.invocation) is not None

    @cached_property
    def checked_settings(self) -> Settings:
        summarizer_for.cache_clear()  # a rules file may have changed since this process last ran the job
        return resolved(runs.load_settings(self.settings), self.db)

    def run(self) -> None:
        settings = self.checked_settings
        # The signature needs every model, so a missing one is found before a run is bound to it.
        signature = summarizer_for(settings).signature
        logger.info("Signature: %s", signature)
        span = dates.parse_span("resummarize", self.resummarize) if self.resummarize else None
        if span and not self.will_ingest and migrations.stored_revision(self.db) is None:
            raise InputError(f"the database {self.db.name} is missing or empty: nothing to summarize again")
        migrations.upgrade(self.db)
        invocations.begin_invocation(
            self.db,
            self.invocation,
            run_date=self.date,
            settings=settings,
            token_audit=self.token_audit,
            will_ingest=self.will_ingest,
            take_over=self.take_over,
            again=Again(*span, signature) if span else None,
            process=self.process,
        )


def resolved(settings: Settings, database: Database | None) -> Settings:
    """The settings, with the parser and the rates that `auto` stands for."""
    from compressor.parsing import resolve_parser
    from summarizer.rates import resolve_rates

    parser = settings.parser
    exists = database is not None and migrations.stored_revision(database) is not None
    if database and exists and parser == "auto" and (earlier := runs.database_parser(database)):
        logger.info("Parser: %s, as in this database's last run", earlier)
        parser = earlier
    parser, rates = (
        resolve_parser(parser, settings.parser_model),
        resolve_rates(settings.rates, settings.model),
    )
    return dataclasses.replace(settings, parser=parser, rates=rates)


class SummarizeSources(InvocationTask, ReadsSources):
    """Read the sources and summarize what is new, whether or not an earlier run can be finished."""

    date = luigi.DateParameter()
    shard_size = luigi.IntParameter(significant=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.source = tuple(dates.with_date(source, self.date) for source in self.source)

    def requires(self) -> list[luigi.Task]:
        return self.ingest_tasks() if self.source else []

    def is_marked(self, database: Database) -> bool:
        all_read = all(task.complete() for task in self.requires())
        return all_read and not invocations.own_runs(database, self.stored_invocation())

    def run(self) -> Iterator[list[luigi.Task]]:
        own_runs = invocations.own_runs(self.db, self.stored_invocation())
        yield self.finishing([runs.get_run(self.db, run_id) for run_id in own_runs])


class Backfill(InvocationTask, ReadsSources):
    """One night after another, so that each article belongs to the first date that carried it."""

    date = luigi.DateParameter()
    until = luigi.DateParameter()
    shard_size = luigi.IntParameter(significant=False)

    def nights(self) -> list[dict[str, Any]]:
        days = dates.days(self.date, self.until)
        names = self.nightly_invocations(len(days))
        return [{"date": day, "invocation": name} for day, name in zip(days, names, strict=True)]

    def is_marked(self, database: Database) -> bool:
        last = self.clone(SummarizeSources, **self.nights()[-1])
        return invocations.get_invocation(database, last.invocation) is not None and last.complete()

    def run(self) -> Iterator[luigi.Task]:
        first, nights = self.stored_invocation(), self.nights()
        # Luigi starts this method afresh after each task that it yields, so skip the finished nights.
        begun = invocations.count_begun(self.db, [night["invocation"] for night in nights])
        for night in nights[begun - 1 :]:
            invocations.begin_invocation(
                self.db,
                night["invocation"],
                run_date=night["date"],
                settings=first.settings,
                token_audit=first.token_audit,
                will_ingest=True,
                process=self.process,
            )
            yield self.clone(SummarizeSources, **night)


class EndJob(InvocationTask):
    """Log the counts, and decide whether the job has succeeded."""

    nights = luigi.IntParameter()
    strict = luigi.BoolParameter()
    max_failed_share = luigi.FloatParameter()

    def is_marked(self, database: Database) -> bool:
        stored = invocations.get_invocation(database, self.invocation)
        return stored is not None and stored.finished

    def run(self) -> None:
        names = self.nightly_invocations(self.nights)
        totals = invocations.invocation_totals(self.db, *names)
        messages.log_totals(totals)
        if totals.failed_sources and totals.failed_sources / totals.sources > self.max_failed_share:
            raise InputError(f"{totals.failed_sources} of {totals.sources} sources failed; see source_health")
        if self.strict and (rejected := totals.rejected + totals.failed):
            raise InputError(f"--strict is set and {rejected} inputs were rejected; see rejected_inputs")
        invocations.finish_invocation(self.db, *names)
