"""The job's first stage: reading every source into the database."""

import dataclasses
import typing
from typing import Any

import luigi

from db import ingest, invocations
from db.database import Database
from summarizer.sources import read_source, source_name
from summarizer.sources.settings import SourceSettings
from tasks import messages
from tasks.base import DatabaseTask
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

    def ingest_tasks(self) -> list[luigi.Task]:
        return [self.clone(IngestSources)]


def _add_source_parameters() -> None:
    for field in dataclasses.fields(SourceSettings):
        kind = (typing.get_args(field.type) or (field.type,))[0]
        default = "" if field.default is None else f" (default: {field.default})"
        # Not significant: twenty more values in a task's name would bury the ones that identify it.
        options: dict[str, Any] = {"default": field.default, "significant": False, "positional": False}
        options["description"] = field.metadata["help"] + default
        parameter = (
            luigi.BoolParameter(parsing=luigi.BoolParameter.EXPLICIT_PARSING, **options)
            if kind is bool
            else ValueParameter(kind, **options)
        )
        parameter.__set_name__(ReadsSources, field.name)
        setattr(ReadsSources, field.name, parameter)


_add_source_parameters()


class IngestSources(ReadsSources):
    """Account for everything in every source. One task, so that fetching overlaps even with one worker."""

    invocation = luigi.Parameter()

    def is_marked(self, database: Database) -> bool:
        return all(ingest.has_read(database, self.invocation, source_name(s)) for s in self.source)

    def run(self) -> None:
        invocation = invocations.get_invocation(self.db, self.invocation)
        assert invocation, "StartJob comes first"
        for source in self.source:
            name = source_name(source)
            if not ingest.has_read(self.db, self.invocation, name):
                messages.log_reading(name, ingest.ingest(self.db, invocation, name, read_source(source)))
