"""The settings that decide an output, shared by the job, the command and the Python API."""

from dataclasses import dataclass, field, fields
from math import floor, isfinite
from numbers import Number
from os import PathLike
from typing import Any

from compressor.errors import SettingError

_NUMBERS = ("rate", "brief_words")


def _setting(default: object, meaning: str) -> Any:
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True, kw_only=True)
class Settings:
    model: str = _setting("joint", "a shipped model's name, or the path of a model file")
    solver: str = _setting("auto", "auto (exact search) or mip (the paper's flow ILP)")
    constraints: str = _setting("all", "all, grammar or none")
    rates: str = _setting(
        "auto",
        "the rate rules: paper, light, own or a TOML file; auto is paper, but own for a headline model",
    )
    rate: float | None = _setting(None, "one share of words to keep, in place of the rate rules")
    parser: str = _setting("auto", "auto, stanza or spacy")
    parser_model: str | None = _setting(None, "a folder that holds the parser's model")
    language_model: str | None = _setting(None, "an ARPA or KenLM binary file, in place of the shipped one")
    quotations: str = _setting("ellipsis", "ellipsis (mark cuts in a quotation) or whole (keep or drop it)")
    word_lists: str | None = _setting(None, "a TOML file of further words and phrases to protect")
    encoder: str | None = _setting(
        None, "a folder that holds the encoder of a neural model or judge, in place of a download"
    )
    brief_words: int = _setting(40, "the most words in a brief")
    judge: str = _setting("fast", "the judge of risky cuts: fast, or neural (errs less, but is slow)")

    def __post_init__(self) -> None:
        for setting in fields(self):
            value, is_number = getattr(self, setting.name), setting.name in _NUMBERS
            is_unset = setting.default is None and not value
            if not is_unset and not isinstance(value, Number if is_number else (str, PathLike)):
                wanted = "a number" if is_number else "a string"
                raise SettingError(f"{setting.name} is {value!r}; give {wanted}: {setting.metadata['help']}")
        if isinstance(self.brief_words, float) and isfinite(self.brief_words):  # as from a share of a length
            object.__setattr__(self, "brief_words", floor(self.brief_words))
