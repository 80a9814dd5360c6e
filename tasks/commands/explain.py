"""Show why a sentence, or a stored article, came out as it did.

For each sentence: its deletions, the rule, the proof, the constraints that bound, the features that weighed
most, and the output's tree. For a brief: why each word and sentence was left out. A stored article is
explained with the settings and the idf of its run.
"""

import argparse
import logging
import os
import shutil
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from compressor.errors import BluepencilError, InputError, SettingError
from summarizer.settings import Settings
from tasks.configured import add_database_argument, database_url
from tasks.options import add_settings_arguments, settings_from
from tasks.stored import open_database

if TYPE_CHECKING:
    from summarizer.audit.text import Layout

_IDS = ("article_id", "document_id", "external_id")

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("text", nargs="?", help="a sentence or a paragraph, or - for standard input")
    what.add_argument("--article", dest="article_id", type=int, help="a stored article, by its article_id")
    what.add_argument("--document", dest="document_id", type=int, help="one version, by its document_id")
    what.add_argument("--external-id", help="a stored article, by its source's own id")
    add_database_argument(parser)
    parser.add_argument("--run", type=int, help="the result of this run (default: the current one)")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--sentence", type=int, help="only the sentence at this position, counted from 0")
    part.add_argument("--brief", action="store_true", help="only the brief")
    parser.add_argument(
        "--features", type=int, default=3, help="how many in each list (default: %(default)s)"
    )
    parser.add_argument(
        "--color",
        choices=("auto", "always", "never"),
        default="auto",
        help="strike deletions through, or mark them [-so-] (default: strike them on a terminal)",
    )
    add_settings_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from summarizer.audit.text import Layout

    if arguments.features < 0:
        raise SettingError(f"features is {arguments.features}; give 0 or more")
    can_strike = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    layout = Layout(
        width=max(50, min(shutil.get_terminal_size((110, 24)).columns - 1, 120)),
        color=can_strike if arguments.color == "auto" else arguments.color == "always",
        features=arguments.features,
    )
    for line in (_of_stored if arguments.text is None else _of_text)(arguments, layout):
        print(line)
    return 0


def _of_text(arguments: argparse.Namespace, layout: "Layout") -> Iterator[str]:
    from summarizer.api import background_idf, summarizer_for
    from summarizer.audit.article import fresh_brief_lines, fresh_lines
    from tasks.standard_input import read_standard_input

    if arguments.database or arguments.run is not None:
        raise SettingError(
            "a text needs no database; for a stored one, give --article, --document or --external-id"
        )
    text = read_standard_input() if arguments.text == "-" else arguments.text
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise InputError("the text is not UTF-8; convert it, as with iconv")
    if not text.strip():
        raise InputError("there is no text to explain")
    if os.path.isfile(arguments.text):  # noqa: PTH113 - pathlib raises for a long text
        logger.warning("This explains the words %r; for that file, give - and pipe it in", arguments.text)
    summarizer = summarizer_for(settings_from(arguments))
    (document,) = summarizer.read_all([text], background_idf())
    if arguments.brief:
        return fresh_brief_lines(layout, summarizer, document)
    return fresh_lines(layout, summarizer, document, arguments.sentence)


def _of_stored(arguments: argparse.Namespace, layout: "Layout") -> Iterator[str]:
    from db import queries
    from summarizer.audit.article import heading_lines, stored_brief_lines, stored_lines
    from tasks.replay import Replay

    if settings_from(arguments) != Settings():
        raise SettingError(
            "a stored article is explained with its run's settings; give settings only with a text"
        )
    database = open_database(database_url(arguments))
    column = next(name for name in _IDS if getattr(arguments, name) is not None)
    article = queries.find_article(database, column, getattr(arguments, column), run_id=arguments.run)
    (audited,) = queries.audited_articles(database, article.run_id, [article.document_id])
    yield from heading_lines(layout, article)
    try:
        replay = Replay(database, article.run_id)
        changes, summarizer = replay.signature_lines(), replay.summarizer(article)
        today = summarizer, summarizer.read_all([article.source_text], replay.idf)[0]
    except BluepencilError as error:
        today = None
        yield layout.field(
            "Warning", f"Only what is stored can be shown, since it cannot be solved again: {error}"
        )
    else:
        differs = (
            f"Differs from today's: {'; '.join(changes)}. The results below are the stored ones; "
            "what is said of their cuts and features comes from today's models."
        )
        yield layout.field("Signature", differs if changes else "The same as today's.")
    if not arguments.brief:
        yield from stored_lines(layout, audited.result, today, arguments.sentence)
    if arguments.sentence is None:
        yield ""
        yield from stored_brief_lines(layout, audited.result, today, article.title)
