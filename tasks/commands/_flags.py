"""One flag for each field of a dataclass of options, the same in a command and in its Luigi task."""

import argparse
import dataclasses
import typing
from pathlib import Path
from typing import Any, TypeVar

from compressor.errors import SettingError
from tasks.options import Option

T = TypeVar("T")


def options_of(holder: Any) -> list[Option]:
    """An option of type `tuple` takes several strings."""
    options = []
    for field in dataclasses.fields(holder):
        kind = (typing.get_args(field.type) or (field.type,))[0]
        shown = "" if field.default in (None, ()) or kind is bool else f" (default: {field.default})"
        meaning = (field.metadata["help"] + shown).replace("%", "%%")
        options.append(Option(field.name, tuple if field.default == () else kind, field.default, meaning))
    return options


def add_flags(parser: argparse.ArgumentParser, holder: Any) -> None:
    for option in options_of(holder):
        flag = "--" + option.name.replace("_", "-")
        if option.type is bool:
            parser.add_argument(flag, action="store_true", help=option.help)
        elif option.type is tuple:
            parser.add_argument(flag, action="extend", nargs="+", default=[], help=option.help)
        else:
            parser.add_argument(flag, type=option.type, default=option.default, help=option.help)


def filled(holder: type[T], arguments: object) -> T:
    """The options held by parsed arguments, or by a task."""
    values = {option.name: getattr(arguments, option.name) for option in options_of(holder)}
    return holder(**{name: tuple(v) if isinstance(v, list) else v for name, v in values.items()})


def path_of(name: str) -> Path:
    if not name:
        raise SettingError("a file's name is empty")
    return Path(name).expanduser()
