"""Faults that a user can mend. Anything else is a bug and propagates as it is."""

from collections.abc import Collection


class BluepencilError(Exception):
    """The root of every error that Bluepencil raises on purpose."""


class SettingError(BluepencilError):
    """A setting, or a file of settings, has a value that cannot be used."""


class ModelError(BluepencilError):
    """A parser, language model or weights file is missing or unreadable."""


class InputError(BluepencilError):
    """Text or a record given to Bluepencil cannot be used."""


def check_choice(setting: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise SettingError(f"{setting} is {value!r}; use one of: {', '.join(choices)}")
