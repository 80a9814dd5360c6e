"""Training, building a language model and evaluation, as Luigi tasks."""

import hashlib
import json
import logging
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import luigi

from compressor import __version__
from summarizer.evaluation.protocol import RESULTS, Protocol
from summarizer.training.language import LanguageRecipe, build
from summarizer.training.recipe import Recipe
from tasks.commands._flags import filled, options_of, path_of
from tasks.luigi_defaults import set_command_line_defaults, set_exit_codes
from tasks.options import settings_from
from tasks.parameters import SourcesParameter, TaskClass, ValueParameter, with_settings

set_exit_codes()

logger = logging.getLogger(__name__)


def _with_options(holder: type) -> Callable[[TaskClass], TaskClass]:
    def add(task: TaskClass) -> TaskClass:
        for option in options_of(holder):
            kinds: dict[type, Any] = {bool: luigi.BoolParameter, tuple: SourcesParameter}
            details: dict[str, Any] = {"default": option.default, "description": option.help}
            parameter = (
                kinds[option.type](**details)
                if option.type in kinds
                else ValueParameter(option.type, **details)
            )
            parameter.__set_name__(task, option.name)
            setattr(task, option.name, parameter)
        return task

    return add


class FileTask(luigi.Task):
    """Complete once its result was made with these parameters, from files that have not changed since."""

    path = luigi.Parameter(description="where to write the result")
    retry_count = 1  # the same files would fail the same way

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        set_command_line_defaults()
        super().__init__(*args, **kwargs)
        self.result = path_of(self.path)

    def make(self) -> object:
        """Write the result, and return what to say about it."""
        raise NotImplementedError

    def output(self) -> luigi.LocalTarget:
        return luigi.LocalTarget(str(self.result))

    def complete(self) -> bool:
        try:
            return self._stamp_file.read_text() == self._inputs_stamp() + _state(self.result)
        except OSError:
            return False

    def run(self) -> None:
        stamp = self._inputs_stamp()  # now, in case a file changes during the work
        logger.info("%s", self.make())
        self._stamp_file.write_text(stamp + _state(self.result))

    @property
    def _stamp_file(self) -> Path:
        return self.result.parent / f".{self.result.name}.made-from"

    def _inputs_stamp(self) -> str:
        values = [value for name, value in self.param_kwargs.items() if name != "path"]
        names = [name for value in values for name in (value if isinstance(value, tuple) else (value,))]
        states = [_state(Path(name).expanduser()) for name in names if isinstance(name, str) and name]
        return hashlib.sha256(json.dumps([__version__, self.task_id, states]).encode()).hexdigest()


@_with_options(Recipe)
class TrainModel(FileTask):
    """Train a model on pairs of sentences and compressions."""

    pairs = SourcesParameter(description="files of pairs: JSON Lines, TSV or CSV")

    def make(self) -> object:
        from summarizer.training.trainer import train_model

        paths = list(map(path_of, self.pairs))
        return train_model(paths, self.result, filled(Recipe, self), progress=sys.stderr.isatty())


@_with_options(LanguageRecipe)
class BuildLanguageModel(FileTask):
    """Build a trigram language model from text."""

    text = SourcesParameter(description="text or .jsonl files")

    def make(self) -> object:
        return build(list(map(path_of, self.text)), self.result, filled(LanguageRecipe, self))


@with_settings
@_with_options(Protocol)
class EvaluateModel(FileTask):
    """Score models against reference compressions."""

    pairs = luigi.Parameter(description="a file of pairs: JSON Lines, TSV or CSV")
    path = luigi.Parameter(description="the folder to write the results into")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.result /= RESULTS

    def make(self) -> object:
        from summarizer.evaluation.experiment import evaluate

        settings, protocol = settings_from(self), filled(Protocol, self)
        found = evaluate(
            path_of(self.pairs), settings, protocol, folder=self.result.parent, progress=sys.stderr.isatty()
        )
        return f"Wrote {self.result.parent}\n{found.report()}"


def _state(path: Path) -> str:
    try:
        found = path.stat()
    except OSError:
        return ""
    return f" {found.st_size} {found.st_mtime_ns}" if path.is_file() else ""
