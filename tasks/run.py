"""The tasks that take a run from its documents to its summaries. Its settings come from the database."""

import gc
import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

import luigi

from compressor.errors import BluepencilError, ModelError, SettingError
from compressor.neural import survives_forking
from db import runs, shards
from db.database import Database
from summarizer.settings import Settings
from summarizer.types import Summary
from tasks import messages
from tasks.base import DatabaseTask
from tasks.isolation import isolate
from tasks.luigi_defaults import keeps_alive

if TYPE_CHECKING:
    from summarizer.pipeline import Summarizer
    from summarizer.salience import Idf

SHARD_SIZE = 32

logger = logging.getLogger(__name__)

_scheduled: dict[str, "RunTask"] = {}


@lru_cache(maxsize=32)
def summarizer_for(settings: Settings) -> "Summarizer":
    from summarizer.pipeline import Summarizer

    return Summarizer(settings)


def may_preload(settings: Settings) -> bool:
    """Whether Luigi will fork, and the models survive it. Stanza runs torch, whose threads do not."""
    if luigi.interface.core().workers == 1:
        return False
    return (not summarizer_for(settings).is_neural or survives_forking()) and settings.parser == "spacy"


def run_signature(database: Database, run: runs.Run, idf: "Idf | None") -> str:
    signature = f"{summarizer_for(run.settings).signature}|idf={idf.signature if idf else 'none'}"
    own = {_rates_signature(run.settings, *rates) for rates in runs.feed_rates(database, run.id)}
    return f"{signature}|feed_rates={','.join(sorted(own))}" if own else signature


def _rates_signature(settings: Settings, rates: str | None, rate: float | None) -> str:
    try:
        return summarizer_for(runs.with_feed_rates(settings, rates, rate)).rates.signature
    except SettingError:  # the feed's articles will fail with this error, and not the whole run
        return "unreadable"


def summarize_documents(
    settings: Settings, idf: "Idf", documents: Sequence[shards.ShardDocument]
) -> list[Summary]:
    """Each under its feed's rates."""
    summaries: dict[int, Summary] = {}
    for rates in dict.fromkeys((d.rates, d.rate) for d in documents):
        group = [d for d in documents if (d.rates, d.rate) == rates]
        summarizer = summarizer_for(runs.with_feed_rates(settings, *rates))
        made = summarizer.summarize_all([d.text for d in group], idf, titles=[d.title for d in group])
        summaries.update(zip((d.result_id for d in group), made, strict=True))
    return [summaries[d.result_id] for d in documents]


@lru_cache(maxsize=1)
def _decode_idf(content: bytes) -> "Idf":
    from summarizer.salience import Idf

    return Idf.from_bytes(content)


def checked_models(database: Database, run: runs.Run) -> tuple["Summarizer", "Idf"]:
    """What a run is computed with. A worker that would give other results than the run's is refused."""
    idf = _decode_idf(runs.load_idf(database, run.id))
    if (signature := run_signature(database, run, idf)) != run.signature:
        raise ModelError(
            f"run {run.id} began with {run.signature}, but this worker has {signature}; "
            "install the same release and files, or pass --take-over to finish its articles with these"
        )
    _spare_models_from_collection()
    return summarizer_for(run.settings), idf


_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # a sentence makes thousands, and hardly a cycle


@cache
def _spare_models_from_collection() -> None:
    """They last as long as the process, and searching them for cycles would cost a few percent of it."""
    gc.freeze()
    gc.set_threshold(max(gc.get_threshold()[0], _OBJECTS_BETWEEN_COLLECTIONS))


class RunTask(DatabaseTask):
    """A task that the workers of every machine share."""

    run_id = luigi.IntParameter()
    # A job that adopts an interrupted run thus has new tasks, whatever luigid remembers of the old ones.
    owner = luigi.Parameter()
    most_failures = 3

    def deps(self) -> list[luigi.Task]:
        _scheduled[self.task_id] = self  # Luigi asks for these as it schedules an incomplete task
        return super().deps()

    @property
    def priority(self) -> int:  # type: ignore[override]
        """Older runs first, and all of them before any source is read."""
        return 2**31 - self.run_id


def shared_tasks_done(database: str) -> list[luigi.Task]:
    """To be scheduled once more: Luigi's exit code counts a task as not run until it is seen done here."""
    return (
        [t for t in _scheduled.values() if t.database == database and t.complete()] if keeps_alive() else []
    )


class ComputeSalience(RunTask):
    """Freeze the run's documents, their shards and their idf."""

    shard_size = luigi.IntParameter(default=SHARD_SIZE, significant=False)

    def is_marked(self, database: Database) -> bool:
        return runs.get_run(database, self.run_id).status not in ("ingesting", "frozen")

    def run(self) -> None:
        from summarizer.salience import fit_idf

        runs.freeze_documents(self.db, self.run_id, shard_size=self.shard_size)
        has_documents = shards.unfinished_shards(self.db, self.run_id)
        idf = fit_idf(runs.run_texts(self.db, self.run_id)) if has_documents else None
        signature = run_signature(self.db, runs.get_run(self.db, self.run_id), idf)
        runs.freeze_idf(self.db, self.run_id, idf=idf.to_bytes() if idf else None, signature=signature)


class CompressShard(RunTask):
    """Summarize some of the run's documents. Their rows and the completion mark commit together."""

    shard = luigi.IntParameter()

    def requires(self) -> ComputeSalience:
        return self.clone(ComputeSalience)

    def is_marked(self, database: Database) -> bool:
        return self.requires().is_marked(database) and not shards.is_waiting(
            database, self.run_id, self.shard
        )

    def run(self) -> None:
        if self.complete():  # by an overlapping job that has a scheduler of its own
            return
        messages.show_progress(self.db, self.run_id)
        run = runs.get_run(self.db, self.run_id)
        summarizer, idf = checked_models(self.db, run)
        documents = shards.shard_documents(self.db, self.run_id, self.shard)
        summarize = partial(summarize_documents, run.settings, idf)
        has_crashed = shards.begin_attempt(self.db, self.run_id, self.shard)
        start = time.perf_counter()
        if has_crashed:
            summarizer.warm_up()  # a fault that any text would meet is no article's, and fails the task
            may_fork = run.settings.parser == "spacy" and not summarizer.is_neural
            summarized, failed = isolate(summarize, documents, may_fork=may_fork)
        else:
            summarized, failed = list(zip(documents, summarize(documents), strict=True)), []
        for document, cause in failed:
            logger.warning(
                "Set aside document %s, listed in rejected_inputs: %s", document.document_id, cause
            )
        shards.store_shard(
            self.db,
            self.run_id,
            self.shard,
            summarized,
            seconds=time.perf_counter() - start,
            token_audit=run.token_audit,
            failed=[(document, f"{cause}; --resummarize tries it again") for document, cause in failed],
        )
        messages.show_progress(self.db, self.run_id)


class CompleteRun(RunTask):
    """Mark a frozen run complete once all its shards are."""

    def requires(self) -> list[luigi.Task]:
        return [self.clone(CompressShard, shard=n) for n in shards.unfinished_shards(self.db, self.run_id)]

    def is_marked(self, database: Database) -> bool:
        return runs.get_run(database, self.run_id).finished

    def run(self) -> None:
        runs.complete_run(self.db, self.run_id)


class FinishRun(RunTask):
    """Take a run from wherever it stands to its end."""

    shard_size = luigi.IntParameter(default=SHARD_SIZE, significant=False)
    # Each invocation has a task of its own, so that workers on every machine learn of the shards.
    invocation = luigi.Parameter()
    most_failures = 1

    def requires(self) -> luigi.Task:
        return self.clone(ComputeSalience)

    def is_marked(self, database: Database) -> bool:
        return runs.get_run(database, self.run_id).finished

    def run(self) -> Iterator[luigi.Task]:
        if shards.unfinished_shards(self.db, self.run_id):
            # Here, so that a worker with other models never takes a shard from those that can do it.
            checked_models(self.db, runs.get_run(self.db, self.run_id))
        yield self.clone(CompleteRun)  # only now are its shards known


@CompleteRun.event_handler(luigi.Event.DEPENDENCY_DISCOVERED)
def _load_before_forking(task: CompleteRun, shard: CompressShard) -> None:
    """This runs in Luigi's main process, so the shards that it forks find the kernels compiled."""
    _warm_up(task.database, task.run_id)


@lru_cache(maxsize=8)
def _warm_up(url: str, run_id: int) -> None:
    with suppress(BluepencilError):  # each shard meets the same fault, and reports it
        database = Database(url)
        run = runs.get_run(database, run_id)
        if may_preload(run.settings):
            checked_models(database, run)[0].warm_up()
