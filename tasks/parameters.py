"""Luigi parameters for settings, sources and the database."""

import json
from collections.abc import Callable
from datetime import date
from typing import Any, TypeVar

import luigi

from compressor.errors import SettingError
from summarizer.sources.names import hide_password
from tasks.options import settings_options

TaskClass = TypeVar("TaskClass", bound=type[luigi.Task])

# Luigi passes tasks around as serialized parameters, which also reach its logs and its scheduler. Those
# get the URL without its password, and this table, which forked workers inherit, gives it back.
_full_urls: dict[str, str] = {}

_EXPECTED: dict[object, str] = {int: "a whole number", date.fromisoformat: "a date, as in 2026-12-25"}


def _conceal(url: str) -> str:
    hidden = hide_password(url)
    if hidden != url:
        _full_urls[hidden] = url
    return hidden


def _reveal(text: str) -> str:
    return _full_urls.get(text, text)


class UrlParameter(luigi.Parameter[str]):
    """A URL or path, whose password stays in this process."""

    def serialize(self, x: str) -> str:
        return _conceal(x)

    def parse(self, x: str) -> str:
        return _reveal(x)


class SourcesParameter(luigi.Parameter[tuple[str, ...]]):
    """Any number of sources: after one flag or several, or one a line in `luigi.cfg`."""

    @classmethod
    def _parser_kwargs(cls, param_name: str, task_name: str | None = None) -> dict[str, Any]:
        return super()._parser_kwargs(param_name, task_name) | {"action": "extend", "nargs": "+"}

    def serialize(self, x: tuple[str, ...]) -> str:
        return json.dumps([_conceal(source) for source in x])

    def parse(self, x: str | list[str]) -> tuple[str, ...]:
        if isinstance(x, str):
            try:
                listed = json.loads(x) if x.lstrip().startswith("[") else None
            except json.JSONDecodeError:
                listed = None  # a file name may begin with a bracket
            x = [line.strip() for line in x.splitlines() if line.strip()] if listed is None else listed
        return tuple(_reveal(str(source)) for source in x)

    def normalize(self, x: Any) -> tuple[str, ...]:
        sources = tuple(map(str, x)) if isinstance(x, list | tuple) else (str(x),)
        if "" in sources:  # as an unset shell variable gives; it would mean the whole working directory
            raise SettingError("source is empty; give a file or a folder")
        return sources


class ValueParameter(luigi.Parameter[Any]):
    """A string, number or date that may be unset, and whose error names the flag."""

    def __init__(self, convert: Callable[[str], Any], **options: Any) -> None:
        super().__init__(**options)
        self._convert = convert

    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(owner, name)
        self._name = name

    def serialize(self, x: Any) -> str:
        return "" if x is None else str(x)

    def normalize(self, x: Any) -> Any:
        """Luigi remakes a task from its serialized values, and 1 and 1.0 would name two tasks."""
        return float(x) if self._convert is float and type(x) is int else x

    def parse(self, x: Any) -> Any:
        try:
            return self._default if x == "" else self._convert(x)
        except ValueError:
            expected = _EXPECTED.get(self._convert, "a number")
            raise SettingError(f"{self._name} is {x!r}; give {expected}") from None


def with_settings(task: TaskClass) -> TaskClass:
    """Give a task class one parameter for each field of `Settings`."""
    for option in settings_options():
        parameter = ValueParameter(option.type, default=option.default, description=option.help)
        parameter.__set_name__(task, option.name)
        setattr(task, option.name, parameter)
    return task
