"""Write a run's articles as JSON Lines, as CSV, or as an Atom feed of briefs."""

import argparse
import logging
from datetime import date
from pathlib import Path

from compressor.errors import SettingError
from tasks.configured import database_url
from tasks.stored import add_run_arguments, choose_run, open_database, output_file, run_path

_FORMAT_OF_SUFFIX = {".csv": "csv", ".atom": "atom", ".xml": "atom"}
_FORMAT_OF_SUFFIX |= dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl")

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_arguments(parser)
    parser.add_argument(
        "--days",
        type=int,
        help="not one run, but the current results of all runs of this many days, up to the run's date",
    )
    parser.add_argument(
        "--format", choices=("jsonl", "csv", "atom"), help="default: by the output's suffix, else jsonl"
    )
    parser.add_argument(
        "-o",
        "--output",
        default="-",
        help="the file to write, which may hold {run} and {date} (default: standard output)",
    )
    parser.add_argument("--feed-title", default="Briefs", help="the Atom feed's title (default: %(default)s)")
    parser.add_argument("--feed-url", help="the address at which the Atom feed will be served")


def run(arguments: argparse.Namespace) -> int:
    from db import queries
    from summarizer import export

    if arguments.feed_url and not export.web_address(arguments.feed_url):
        raise SettingError(
            f"feed_url is {arguments.feed_url!r}; give an address that begins http:// or https://"
        )
    if arguments.days is not None and arguments.days < 1:
        raise SettingError(f"days is {arguments.days}; give a number of days, 1 or more")
    kind = arguments.format or _format_of(arguments.output)
    database = open_database(database_url(arguments))
    log = choose_run(database, arguments.run, arguments.date, is_whole_day=bool(arguments.days))
    if arguments.days:
        first = date.fromordinal(max(1, log.run_date.toordinal() - arguments.days + 1))
        articles = queries.current_articles(database, first, log.run_date)
    else:
        articles = queries.articles(database, log.run_id)
    with output_file(run_path(arguments.output, log), database) as file:
        if kind == "atom":
            export.write_atom(
                # A reader would take an old version's entry for the correction of a newer one.
                (queries.latest_version(database, article) for article in articles),
                file,
                run_id=log.run_id,
                run_times=queries.run_times(database),
                title=arguments.feed_title,
                name=database.name,
                url=arguments.feed_url,
            )
        else:
            (export.write_csv if kind == "csv" else export.write_jsonl)(articles, file)
    return 0


def _format_of(output: str) -> str:
    suffix = Path(output).suffix.lower()
    if suffix and suffix not in _FORMAT_OF_SUFFIX:
        logger.warning("%s is no suffix of a format, so this is JSON Lines; --format chooses", suffix)
    return _FORMAT_OF_SUFFIX.get(suffix, "jsonl")
