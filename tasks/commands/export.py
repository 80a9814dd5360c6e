"""Write a run's articles as JSON Lines, as CSV, or as an Atom feed of briefs."""

import argparse
from pathlib import Path

from compressor.errors import SettingError
from tasks.configured import database_url
from tasks.stored import add_run_arguments, choose_run, open_database, output_file, run_path

_FORMAT_OF_SUFFIX = {".csv": "csv", ".atom": "atom", ".xml": "atom"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_arguments(parser)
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
    kind = arguments.format or _FORMAT_OF_SUFFIX.get(Path(arguments.output).suffix.lower(), "jsonl")
    database = open_database(database_url(arguments))
    log = choose_run(database, arguments.run, arguments.date)
    articles = queries.articles(database, log.run_id)
    with output_file(run_path(arguments.output, log), database) as file:
        if kind == "atom":
            export.write_atom(
                articles,
                file,
                run=log,
                title=arguments.feed_title,
                name=database.name,
                url=arguments.feed_url,
            )
        else:
            (export.write_csv if kind == "csv" else export.write_jsonl)(articles, file)
    return 0
