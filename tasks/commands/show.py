"""Print the latest summaries in a database, with the SQL that fetches them."""

import argparse
import textwrap

from tasks.configured import add_database_argument, database_url
from tasks.stored import open_database

QUERY = """SELECT title, source_words, summary_words, summary, brief
FROM article_summaries
ORDER BY run_id DESC, document_id
LIMIT {limit};"""
WIDTH = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_database_argument(parser)
    parser.add_argument("--limit", type=int, default=3, help="how many articles (default: %(default)s)")


def run(arguments: argparse.Namespace) -> int:
    database = open_database(database_url(arguments))
    query = QUERY.format(limit=max(arguments.limit, 0))
    print(query)
    with database.connect() as connection:
        for row in connection.exec_driver_sql(query):
            print(f"\n{row.title or 'Untitled'} ({row.source_words} words to {row.summary_words})")
            for paragraph in [*row.summary.split("\n\n"), *([f"Brief: {row.brief}"] if row.brief else [])]:
                print(textwrap.fill(paragraph, WIDTH, initial_indent="  ", subsequent_indent="  "))
    return 0
