"""Print the latest summaries in a database, with the SQL that fetches them."""

import argparse
import textwrap

QUERY = """SELECT title, source_words, summary_words, summary, brief
FROM article_summaries
ORDER BY run_id DESC, document_id
LIMIT {limit};"""
WIDTH = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--database", default="sqlite:///bluepencil.db", help="a SQLAlchemy URL (default: %(default)s)"
    )
    parser.add_argument("--limit", type=int, default=3, help="how many articles (default: %(default)s)")


def run(arguments: argparse.Namespace) -> int:
    from db.database import Database
    from db.migrations import require_current

    database = Database(arguments.database)
    require_current(database)
    query = QUERY.format(limit=max(arguments.limit, 0))
    print(query)
    with database.connect() as connection:
        for row in connection.exec_driver_sql(query):
            print(f"\n{row.title or 'Untitled'} ({row.source_words} words to {row.summary_words})")
            for paragraph in [*row.summary.split("\n\n"), *([f"Brief: {row.brief}"] if row.brief else [])]:
                print(textwrap.fill(paragraph, WIDTH, initial_indent="  ", subsequent_indent="  "))
    return 0
