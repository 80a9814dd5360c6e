"""The job's first stage: reading every source into the database."""

import dataclasses
from contextlib import closing
from functools import partial
from typing import Any

import luigi

from db import ingest, invocations
from db.database import Database
from summarizer.sources import SourceSettings, list_sources, read_sources
from summarizer.sources.language import unload_model
from tasks import messages
from tasks.base import DatabaseTask
from tasks.options import settings_options
from tasks.parameters import SourcesParameter, ValueParameter


class ReadsSources(DatabaseTask):
    """A task with the sources, and a parameter for each field of `SourceSettings`; `clone` hands them on."""

    source = SourcesParameter(
        default=(), description="files, folders, globs, URLs and lists of them; the flag may be repeated"
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        names = (field.name for field in dataclasses.fields(SourceSettings))
        self.source_settings = SourceSettings(**{name: getattr(self, name) for name in names})
        # Here, so that a bad setting in a list of feeds stops the job before anything is read.
        self.listed_sources = list_sources(self.source, self.source_settings)

    def ingest_tasks(self) -> list[luigi.Task]:
        return [self.clone(IngestSources)]


def _add_source_parameters() -> None:
    for option in settings_options(SourceSettings):
        # Not significant: twenty more values in a task's name would bury the ones that identify it.
        options: dict[str, Any] = {"default": option.default, "significant": False, "positional": False}
        options["description"] = option.help
        parameter = (
            luigi.BoolParameter(parsing=luigi.BoolParameter.EXPLICIT_PARSING, **options)
            if option.type is bool
            else ValueParameter(option.type, **options)
        )
        parameter.__set_name__(ReadsSources, option.name)
        setattr(ReadsSources, option.name, parameter)


_add_source_parameters()


class IngestSources(ReadsSources):
    """Account for everything in every source. One task, so that fetching overlaps even with one worker."""

    invocation = luigi.Parameter()

    def is_marked(self, database: Database) -> bool:
        return all(ingest.has_read(database, self.invocation, one.name) for one in self.listed_sources)

    def run(self) -> None:
        invocation = invocations.get_invocation(self.db, self.invocation)
        assert invocation, "StartJob comes first"
        deliveries = read_sources(
            self.listed_sources,
            self.source_settings,
            state_of=partial(ingest.source_state, self.db),
            is_done=partial(ingest.has_read, self.db, self.invocation),
        )
        with closing(deliveries):  # a fault of the database stops the downloads too
            for source in deliveries:
                reading = ingest.ingest(self.db, invocation, source.name, source.entries, state=source.state)
                messages.log_reading(source.name, reading)
        unload_model()
