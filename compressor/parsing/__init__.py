"""Parsers. Each turns sentences into the Universal Dependencies trees of `compressor.syntax`."""

import logging
from functools import cache
from pathlib import Path

from compressor.errors import check_choice
from compressor.parsing import stanza_model
from compressor.parsing.base import Parser

__all__ = ["PARSERS", "Parser", "load_parser", "resolve_parser"]

PARSERS = ("auto", "stanza", "spacy")

logger = logging.getLogger(__name__)


def resolve_parser(name: str, model_dir: str | Path | None = None) -> str:
    """Which parser a setting means, "stanza" or "spacy". Imports neither library."""
    check_choice("parser", name, PARSERS)
    if name != "auto":
        return name
    if folder := stanza_model.find_installed(_absolute(model_dir)):
        logger.info("Parser: stanza, whose English model is in %s", folder)
        return "stanza"
    logger.info("Parser: spacy, since Stanza's English model is not installed")
    return "spacy"


def load_parser(name: str, model_dir: str | Path | None = None) -> Parser:
    """The parser, loaded once a process. Without `model_dir`, a missing model is downloaded."""
    return _load(resolve_parser(name, model_dir), _absolute(model_dir))


def _absolute(model_dir: str | Path | None) -> Path | None:
    return Path(model_dir).expanduser().absolute() if model_dir else None


@cache
def _load(name: str, model_dir: Path | None) -> Parser:
    if name == "stanza":
        from compressor.parsing.stanza_parser import StanzaParser

        return StanzaParser(model_dir)
    from compressor.parsing.spacy_parser import SpacyParser

    return SpacyParser(model_dir)
