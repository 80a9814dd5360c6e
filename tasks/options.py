"""One flag for each field of `Settings` or `SourceSettings`, the same in the commands and in the job."""

import argparse
import dataclasses
import typing
from typing import Any, NamedTuple

from summarizer.settings import Settings


class Option(NamedTuple):
    name: str
    type: type
    default: Any
    help: str


def settings_options(holder: Any = Settings) -> list[Option]:
    hints = typing.get_type_hints(holder)
    options = []
    for field in dataclasses.fields(holder):
        kinds = typing.get_args(hints[field.name]) or (hints[field.name],)
        (kind,) = (kind for kind in kinds if kind is not type(None))
        default = "" if field.default is None else f" (default: {field.default})"
        meaning = (field.metadata["help"] + default).replace("%", "%%")  # argparse formats its help
        options.append(Option(field.name, kind, field.default, meaning))
    return options


def add_settings_arguments(
    parser: argparse.ArgumentParser, holder: Any = Settings, title: str = "settings"
) -> None:
    group = parser.add_argument_group(title)
    for option in settings_options(holder):
        flag = "--" + option.name.replace("_", "-")
        if option.type is bool:  # as Luigi reads one
            group.add_argument(
                flag, type=_truth, nargs="?", const=True, default=option.default, help=option.help
            )
        else:
            group.add_argument(flag, type=option.type, default=option.default, help=option.help)


def _truth(text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise argparse.ArgumentTypeError(f"{text!r} is neither true nor false")
    return text.lower() == "true"


def settings_from(arguments: object) -> Settings:
    """The settings held by parsed arguments, or by a task."""
    return Settings(**{field.name: getattr(arguments, field.name) for field in dataclasses.fields(Settings)})
