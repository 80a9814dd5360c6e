"""Write a run's report: one HTML file with its counts, rejects, plots, redlines and briefs."""

import argparse

from tasks.configured import database_url
from tasks.stored import REPORT_PATH, add_run_arguments, choose_run, open_database, run_path, save_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_arguments(parser)
    parser.add_argument(
        "-o",
        "--output",
        default=REPORT_PATH,
        help="the file to write, which may hold {run} and {date}, or - (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    database = open_database(database_url(arguments))
    log = choose_run(database, arguments.run, arguments.date)
    path = run_path(arguments.output, log)
    save_report(database, log, path)
    if path != "-":
        print(path)
    return 0
