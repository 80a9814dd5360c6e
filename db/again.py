"""Choosing stored articles to summarize again."""

from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from db.schema import documents, results, runs


@dataclass(frozen=True)
class Again:
    """The articles whose newest version was first seen from `first` to `last`."""

    first: date
    last: date
    signature: str  # of the models and settings that are wanted, without an idf


def queue_again(connection: sa.Connection, again: Again, run_id: int) -> None:
    """Add them to an open run, but for those that are already done, or waiting, in the same way."""
    newer = documents.alias()
    settings = connection.scalar(sa.select(runs.c.settings).filter_by(id=run_id))
    waiting = sa.exists().where(
        results.c.document_id == documents.c.id,
        results.c.summary.is_(None),
        runs.c.id == results.c.run_id,
        runs.c.settings == settings,
    )
    up_to_date = sa.exists().where(
        results.c.id == documents.c.current_result_id,
        runs.c.id == results.c.run_id,
        runs.c.signature.startswith(f"{again.signature}|idf=", autoescape=True),
    )
    chosen = sa.select(documents.c.id, sa.literal(run_id)).where(
        documents.c.run_date.between(again.first, again.last),
        documents.c.text.is_not(None),
        ~documents.c.outdated,
        ~sa.exists().where(
            newer.c.article_id == documents.c.article_id,
            newer.c.version > documents.c.version,
            ~newer.c.outdated,
        ),
        ~waiting,
        ~up_to_date,
    )
    insert = results.insert().from_select(["document_id", "run_id"], chosen.order_by(documents.c.id))
    connection.execute(insert)
