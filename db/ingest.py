"""Storing what a source holds: new articles, corrections, sightings, rejections and the source's health."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date
from typing import Any

import sqlalchemy as sa

from compressor.syntax import count_words
from db import identity
from db.database import Database
from db.invocations import Invocation
from db.runs import open_run
from db.schema import articles, documents, now, readings, rejections, results, sightings, sources
from summarizer.sources.records import Article, Entry, Rejection

# A transaction holds this much, so that memory stays flat and other writers get their turn.
BATCH_ENTRIES = 200
BATCH_CHARACTERS = 4_000_000
_OUTCOMES = ("new", "corrected", "repeats", "rejected")


@dataclass(frozen=True)
class Reading:
    new: int
    corrected: int
    repeats: int
    rejected: int
    error: str | None  # why the source as a whole failed
    first_rejection: Rejection | None


def ingest(
    database: Database,
    invocation: Invocation,
    source: str,
    entries: Iterable[Entry],
    *,
    state: str | None = None,
) -> Reading:
    """Account for every entry. Safe to repeat after an interruption, and beside another ingest.

    The last batch commits together with the completion mark and the reader's `state`, if it succeeded.
    """
    counts: Counter[str] = Counter()
    error = first_rejection = None
    for batch, is_last in _batches(entries):
        for rejection in (entry for entry in batch if isinstance(entry, Rejection)):
            first_rejection = first_rejection or rejection
            error = rejection.reason if rejection.whole_source else error
        with database.transaction() as connection:
            run_id = open_run(connection, invocation.run_date, invocation.settings)
            writer = _Writer(connection, run_id, invocation.run_date, _source_id(connection, source))
            counts.update(writer.store(entry) for entry in batch)
            if is_last:
                writer.finish(invocation.id, counts, error, state)
    return Reading(**{name: counts[name] for name in _OUTCOMES}, error=error, first_rejection=first_rejection)


def has_read(database: Database, invocation_id: str, source: str) -> bool:
    query = sa.select(readings).join(sources).where(readings.c.invocation_id == invocation_id)
    with database.connect() as connection:
        return connection.execute(query.where(sources.c.name == source)).first() is not None


def source_state(database: Database, source: str) -> str | None:
    with database.connect() as connection:
        return connection.scalar(sa.select(sources.c.state).filter_by(name=source))


def _batches(entries: Iterable[Entry]) -> Iterator[tuple[list[Entry], bool]]:
    batch: list[Entry] = []
    characters = 0
    for entry in entries:
        if len(batch) == BATCH_ENTRIES or characters >= BATCH_CHARACTERS:
            yield batch, False
            batch, characters = [], 0
        batch.append(entry)
        characters += len(entry.text) if isinstance(entry, Article) else 0
    yield batch, True


def _source_id(connection: sa.Connection, name: str) -> int:
    found = connection.scalar(sa.select(sources.c.id).filter_by(name=name))
    return found or _insert(connection, sources, name=name, consecutive_failures=0)


def _insert(connection: sa.Connection, table: sa.Table, **values: Any) -> int:
    return connection.execute(table.insert().returning(table.c.id), values).scalar_one()


@dataclass(frozen=True)
class _Writer:
    connection: sa.Connection
    run_id: int
    run_date: date
    source_id: int

    def store(self, entry: Entry) -> str:
        """Returns which of the outcomes it was."""
        if isinstance(entry, Rejection):
            self._reject(entry)
            return "rejected"
        if repeat := identity.find_repeat(self.connection, entry):
            outcome, article_id, document_id = "repeats", repeat.article_id, repeat.id
        elif previous := identity.find_corrected(self.connection, entry):
            outcome, article_id = "corrected", previous.article_id
            document_id = self._add_document(entry, article_id, previous.version + 1)
        else:
            outcome, article_id = "new", _insert(self.connection, articles, first_seen_at=now())
            document_id = self._add_document(entry, article_id, 1)
        if self._sight(entry, document_id):
            identity.remember_keys(self.connection, entry, article_id)
        return outcome

    def finish(self, invocation_id: str, counts: Counter[str], error: str | None, state: str | None) -> None:
        moment = now()
        health: dict[str, Any] = {"last_read_at": moment, "last_error": error}
        if error:
            health |= {"last_status": "failed", "consecutive_failures": sources.c.consecutive_failures + 1}
        else:
            health |= {
                "last_status": "ok",
                "consecutive_failures": 0,
                "last_success_at": moment,
                "state": state,
            }
        if counts["new"]:
            health["last_new_article_at"] = moment
        self.connection.execute(sources.update().filter_by(id=self.source_id).values(health))
        mark = {"invocation_id": invocation_id, "source_id": self.source_id, "run_id": self.run_id}
        outcomes = {name: counts[name] for name in _OUTCOMES}
        self.connection.execute(readings.insert().values(read_at=moment, error=error, **mark, **outcomes))

    def _add_document(self, article: Article, article_id: int, version: int) -> int:
        text_hash = identity.text_hash(article.text)
        document_id = _insert(
            self.connection,
            documents,
            article_id=article_id,
            version=version,
            source_id=self.source_id,
            external_id=article.id or article.url or text_hash.hex(),
            url=article.url,
            title=article.title,
            published_at=article.published_at and article.published_at.astimezone(UTC).replace(tzinfo=None),
            seen_at=now(),
            teaser=article.teaser,
            words=count_words(article.text),
            text_hash=text_hash,
            text=article.text,
        )
        _insert(self.connection, results, document_id=document_id, run_id=self.run_id)
        return document_id

    def _sight(self, entry: Entry, document_id: int | None) -> bool:
        key = identity.fingerprint(
            str(document_id), entry.id, entry.url, None if document_id else entry.title
        )
        return self._note(sightings, key, entry, document_id=document_id)

    def _reject(self, rejection: Rejection) -> None:
        named = rejection.id or rejection.url or rejection.title
        # An entry is known by its names, since it moves down its feed. A failed source is news every night.
        place = None if named else rejection.location
        night = str(self.run_date) if rejection.whole_source else None
        key = identity.fingerprint(
            rejection.id,
            rejection.url,
            rejection.title,
            place,
            night,
            rejection.reason_code,
            rejection.reason,
        )
        details = {"reason_code": rejection.reason_code, "reason": rejection.reason}
        self._note(rejections, key, rejection, location=rejection.location, **details)
        if named:
            self._sight(rejection, None)

    def _note(self, table: sa.Table, key: bytes, entry: Entry, **values: Any) -> bool:
        """Add a row, or only record that it was seen again. Returns whether it is new."""
        row = {"source_id": self.source_id, "fingerprint": key}
        if self.connection.execute(table.update().filter_by(**row).values(last_run_id=self.run_id)).rowcount:
            return False
        values |= {"external_id": entry.id or entry.url, "url": entry.url, "title": entry.title}
        values |= {"first_run_id": self.run_id, "last_run_id": self.run_id}
        self.connection.execute(table.insert(), row | values)
        return True
