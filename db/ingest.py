"""Storing what a source holds: new articles, corrections, sightings, rejections and the source's health."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date
from typing import Any

import sqlalchemy as sa

from compressor.syntax import count_words
from db import identity
from db.database import Database, reconnecting
from db.invocations import Invocation
from db.runs import open_run
from db.schema import articles, documents, now, readings, rejections, results, sightings, sources
from db.text import without_passwords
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
    seen: Counter[bytes] = Counter()
    error = first_rejection = None
    for batch, is_last in _batches(entries):
        for rejection in (entry for entry in batch if isinstance(entry, Rejection)):
            first_rejection = first_rejection or rejection
            error = rejection.reason if rejection.whole_source else error
        keyed = [(entry, _rejection_key(entry, invocation.run_date, seen)) for entry in batch]
        counts += _store_batch(
            database, invocation, source, keyed, (counts, error, state) if is_last else None
        )
    return Reading(**{name: counts[name] for name in _OUTCOMES}, error=error, first_rejection=first_rejection)


@reconnecting
def _store_batch(
    database: Database,
    invocation: Invocation,
    source: str,
    batch: list[tuple[Entry, bytes]],
    ending: tuple[Counter[str], str | None, str | None] | None,
) -> Counter[str]:
    with database.transaction() as connection:
        run_id = open_run(
            connection,
            invocation.id,
            invocation.run_date,
            invocation.settings,
            token_audit=invocation.token_audit,
        )
        writer = _Writer(connection, run_id, invocation.run_date, _source_id(connection, source))
        counts = Counter(writer.store(entry, key) for entry, key in batch)
        if ending:
            earlier, error, state = ending
            writer.finish(invocation.id, earlier + counts, error, state)
    return counts


def _rejection_key(entry: Entry, run_date: date, seen: Counter[bytes]) -> bytes:
    """What a rejection is known by on later nights. `seen` tells apart look-alikes in one reading."""
    if not isinstance(entry, Rejection):
        return b""
    names = identity.plain_name(entry.id), identity.plain_name(entry.url), entry.title
    # An entry is known by its names, since it moves down its feed. A failed source is news every night.
    place = None if any(names) else entry.location
    night = str(run_date) if entry.whole_source else None
    key = identity.fingerprint(*names, place, night, entry.reason_code, entry.reason)
    seen[key] += 1
    return identity.fingerprint(key.hex(), str(seen[key]))


@reconnecting
def has_read(database: Database, invocation_id: str, source: str) -> bool:
    query = sa.select(readings).join(sources).where(readings.c.invocation_id == invocation_id)
    with database.connect() as connection:
        return connection.execute(query.where(sources.c.name_hash == _name_hash(source))).first() is not None


@reconnecting
def source_state(database: Database, source: str) -> str | None:
    with database.connect() as connection:
        return connection.scalar(sa.select(sources.c.state).filter_by(name_hash=_name_hash(source)))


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


def _name_hash(name: str) -> bytes:
    return identity.fingerprint(without_passwords(name))


def _source_id(connection: sa.Connection, name: str) -> int:
    name_hash = _name_hash(name)
    found = connection.scalar(sa.select(sources.c.id).filter_by(name_hash=name_hash))
    return found or _insert(connection, sources, name=name, name_hash=name_hash, consecutive_failures=0)


def _insert(connection: sa.Connection, table: sa.Table, **values: Any) -> int:
    return connection.execute(table.insert().returning(table.c.id), values).scalar_one()


@dataclass(frozen=True)
class _Writer:
    connection: sa.Connection
    run_id: int
    run_date: date
    source_id: int

    def store(self, entry: Entry, rejection_key: bytes) -> str:
        """Returns which of the outcomes it was."""
        if isinstance(entry, Rejection):
            self._reject(entry, rejection_key)
            return "rejected"
        if repeat := identity.find_repeat(self.connection, entry):
            outcome, article_id, document_id = "repeats", repeat.article_id, repeat.id
        elif previous := identity.find_corrected(self.connection, entry):
            outcome, article_id, document_id = "repeats", previous.article_id, previous.id
            # A teaser stands for its article: it replaces only the teaser that the same source gave before.
            if not entry.teaser or (previous.teaser and previous.source_id == self.source_id):
                outcome, version = "corrected", identity.last_version(self.connection, article_id) + 1
                outdated = self.run_date < previous.run_date and (entry.teaser or not previous.teaser)
                document_id = self._add_document(entry, article_id, version, outdated=outdated)
        else:
            outcome, article_id = "new", _insert(self.connection, articles, first_seen_at=now())
            document_id = self._add_document(entry, article_id, 1)
        if self._sight(entry, document_id):
            identity.remember_keys(self.connection, entry, article_id)
        return outcome

    def finish(self, invocation_id: str, counts: Counter[str], error: str | None, state: str | None) -> None:
        mark = {"invocation_id": invocation_id, "source_id": self.source_id}
        if self.connection.execute(readings.select().filter_by(**mark)).first():
            return  # the commit went through, though its answer was lost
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
        outcomes = {name: counts[name] for name in _OUTCOMES}
        self.connection.execute(
            readings.insert().values(run_id=self.run_id, read_at=moment, error=error, **mark, **outcomes)
        )

    def _add_document(
        self, article: Article, article_id: int, version: int, *, outdated: bool = False
    ) -> int:
        text_hash = identity.text_hash(article.text)
        document_id = _insert(
            self.connection,
            documents,
            article_id=article_id,
            version=version,
            source_id=self.source_id,
            location=article.location,
            external_id=article.id or article.url or text_hash.hex(),
            url=article.url,
            title=article.title,
            published_at=article.published_at and article.published_at.astimezone(UTC).replace(tzinfo=None),
            seen_at=now(),
            run_date=self.run_date,
            outdated=outdated,
            teaser=article.teaser,
            rates=article.rates,
            rate=article.rate,
            words=count_words(article.text),
            text_hash=text_hash,
            text=article.text,
        )
        _insert(self.connection, results, document_id=document_id, run_id=self.run_id)
        return document_id

    def _sight(self, entry: Entry, document_id: int | None) -> bool:
        names = identity.plain_name(entry.id), identity.plain_name(entry.url)
        key = identity.fingerprint(str(document_id), *names, None if document_id else entry.title)
        url_key = identity.url_key(entry.url) if entry.url and not document_id else None
        return self._note(sightings, key, entry, document_id=document_id, url_key=url_key)

    def _reject(self, rejection: Rejection, key: bytes) -> None:
        details = {"reason_code": rejection.reason_code, "reason": rejection.reason}
        self._note(rejections, key, rejection, location=rejection.location, **details)
        if rejection.id or rejection.url or rejection.title:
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
