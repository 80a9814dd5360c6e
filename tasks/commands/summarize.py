"""Print the summary or the brief of an article, with no database.

The article may be in any format that the nightly job reads. Where there are several, as in a feed, each is
printed under its title. One that cannot be used is reported on standard error, and the exit code is then 1.
"""

import argparse
import dataclasses
import logging
import shutil
import sys
import tempfile
from pathlib import Path

from compressor.errors import InputError
from summarizer.settings import Settings
from summarizer.sources import Entry, Rejection, SourceSettings, read_source, source_name
from tasks.commands._flags import filled
from tasks.options import add_settings_arguments, settings_from

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE", help="a text, saved page or feed; - reads standard input")
    parser.add_argument("--brief", action="store_true", help="print the brief in place of the summary")
    add_settings_arguments(parser)
    add_settings_arguments(parser, SourceSettings, "reading")


def run(arguments: argparse.Namespace) -> int:
    from summarizer.api import background_idf, summarizer_for

    summarizer, reading = summarizer_for(settings_from(arguments)), filled(SourceSettings, arguments)
    if not arguments.brief and arguments.brief_words != Settings().brief_words:
        logger.warning("--brief-words has no effect on a summary; add --brief")
    is_piped = arguments.source == "-"
    entries = _standard_input(reading) if is_piped else list(read_source(arguments.source, reading))
    if not entries:
        raise InputError(f"{'standard input' if is_piped else source_name(arguments.source)} has no articles")

    printed = 0
    for entry in entries:
        if isinstance(entry, Rejection):
            logger.error("error: %s: %s", entry.location, entry.reason)
            continue
        (document,) = summarizer.read_all([entry.text], background_idf())
        result = (
            summarizer.brief_of(document, entry.title) if arguments.brief else summarizer.summary_of(document)
        )
        if result is None:
            logger.error("error: %s: there is no sentence to make a brief of", entry.location)
            continue
        if len(entries) > 1:
            print("\n" * bool(printed) + f"# {entry.title or entry.id or entry.location}\n")
        print(result.text)
        printed += 1
    return int(printed < len(entries))


def _standard_input(reading: SourceSettings) -> list[Entry]:
    """Read by way of a file, so that its format and encoding are told as any file's are."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder).resolve() / "input"
        with path.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        return [
            dataclasses.replace(entry, location=entry.location.replace(str(path), "standard input"))
            for entry in read_source(str(path), reading)
        ]
