"""The tasks that take a run from its documents to its summaries. Its settings come from the database."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

import luigi

from compressor.errors import BluepencilError, ModelError
from db import runs, shards
from db.database import Database
from summarizer.settings import Settings
from tasks import messages
from tasks.base import DatabaseTask

if TYPE_CHECKING:
    from summarizer.pipeline import Summarizer
    from summarizer.salience import Idf

SHARD_SIZE = 32


@lru_cache(maxsize=2)
def summarizer_for(settings: Settings) -> "Summarizer":
    from summarizer.pipeline import Summarizer

    return Summarizer(settings)


def may_preload(settings: Settings) -> bool:
    """Whether Luigi will fork, and the models survive it. Stanza runs torch, whose threads do not."""
    return luigi.interface.core().workers > 1 and settings.parser == "spacy"


def run_signature(settings: Settings, idf: "Idf | None") -> str:
    return f"{summarizer_for(settings).signature}|idf={idf.signature if idf else 'none'}"


@lru_cache(maxsize=1)
def _decode_idf(content: bytes) -> "Idf":
    from summarizer.salience import Idf

    return Idf.from_bytes(content)


def checked_models(database: Database, run: runs.Run) -> tuple["Summarizer", "Idf"]:
    """What a run is computed with. A worker that would give other results than the run's is refused."""
    idf = _decode_idf(runs.load_idf(database, run.id))
    if (signature := run_signature(run.settings, idf)) != run.signature:
        raise ModelError(
            f"run {run.id} began with {run.signature}, but this worker has {signature}; "
            "install the same release and files, or pass --take-over to finish its articles with these"
        )
    return summarizer_for(run.settings), idf


class RunTask(DatabaseTask):
    run_id = luigi.IntParameter()

    @property
    def priority(self) -> int:  # type: ignore[override]
        """Older runs first, and all of them before any source is read."""
        return 2**31 - self.run_id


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
        signature = run_signature(runs.get_run(self.db, self.run_id).settings, idf)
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
        summarizer, idf = checked_models(self.db, runs.get_run(self.db, self.run_id))
        documents = shards.shard_documents(self.db, self.run_id, self.shard)
        start = time.perf_counter()
        summaries = summarizer.summarize_all(
            [d.text for d in documents], idf, titles=[d.title for d in documents]
        )
        summarized = list(zip(documents, summaries, strict=True))
        shards.store_shard(self.db, self.run_id, self.shard, summarized, seconds=time.perf_counter() - start)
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

    def requires(self) -> luigi.Task:
        return self.clone(ComputeSalience)

    def is_marked(self, database: Database) -> bool:
        return runs.get_run(database, self.run_id).finished

    def run(self) -> Iterator[luigi.Task]:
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
