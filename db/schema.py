"""The tables. Users read the views; docs/database.md describes both. All times are in UTC."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    UniqueConstraint,
)

from db.text import PublicText, StoredText

metadata = MetaData()

# A million a night would use up 32 bits in six years. SQLite's integers have 64 anyway.
_BIG_ID = BigInteger().with_variant(Integer, "sqlite")


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _reference(name: str, table: str, **options: Any) -> Column[int]:
    kind = Integer if table in ("runs", "sources") else _BIG_ID
    return Column(name, kind, ForeignKey(f"{table}.id"), **{"nullable": False, **options})


# One start of the job, for one date.
invocations = Table(
    "invocations",
    metadata,
    Column("id", StoredText, primary_key=True),
    _required("run_date", Date),
    _required("settings", StoredText),
    _required("token_audit", Boolean),
    _required("last_earlier_run_id", Integer),
    Column("run_id", Integer),  # the run that it began to fill, if it had anything to add
    _required("host", StoredText),
    _required("pid", Integer),
    _required("started_at", DateTime),
    Column("finished_at", DateTime),
)

# Documents that are summarized together, with one idf and one signature.
runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("run_date", Date),
    _required("status", StoredText),
    _required("settings", StoredText),
    _required("parser", StoredText),
    _required("token_audit", Boolean),
    Column("signature", StoredText),
    Column("owner", StoredText, ForeignKey("invocations.id"), nullable=False),
    _required("active_at", DateTime),
    _required("started_at", DateTime),
    Column("frozen_at", DateTime),
    Column("finished_at", DateTime, index=True),
    sqlite_autoincrement=True,
)

idf_tables = Table(
    "idf_tables",
    metadata,
    _reference("run_id", "runs", primary_key=True, autoincrement=False),
    _required("content", LargeBinary),
)

# The distinct rates that a frozen run's documents have from their feeds. They are part of its signature.
run_rates = Table(
    "run_rates",
    metadata,
    _reference("run_id", "runs", index=True),
    Column("rates", StoredText),
    Column("rate", Double),
)

sources = Table(
    "sources",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name_hash", LargeBinary, nullable=False, unique=True),  # a URL may be too long for an index
    _required("name", PublicText),
    Column("state", StoredText),  # what its reader keeps between nights
    Column("last_status", StoredText),
    Column("last_error", PublicText),
    Column("last_read_at", DateTime),
    Column("last_success_at", DateTime),
    Column("last_new_article_at", DateTime),
    _required("consecutive_failures", Integer),
)

# A source read to its end: the completion mark of an ingest task.
readings = Table(
    "readings",
    metadata,
    Column("invocation_id", StoredText, ForeignKey("invocations.id"), primary_key=True),
    _reference("source_id", "sources", primary_key=True),
    _reference("run_id", "runs", index=True),
    _required("read_at", DateTime),
    Column("error", PublicText),
    _required("new", Integer),
    _required("corrected", Integer),
    _required("repeats", Integer),
    _required("rejected", Integer),
)

articles = Table(
    "articles",
    metadata,
    Column("id", _BIG_ID, primary_key=True),
    _required("first_seen_at", DateTime),
    Column("current_version", Integer),  # the newest that has a summary
)

# Hashes of the ids and URLs under which an article has appeared.
article_keys = Table(
    "article_keys",
    metadata,
    Column("key", LargeBinary, primary_key=True),
    _reference("article_id", "articles", primary_key=True),
    sqlite_with_rowid=False,
)

# One version of an article. Pruning may empty `text`: the hash still detects repeats.
documents = Table(
    "documents",
    metadata,
    Column("id", _BIG_ID, primary_key=True),
    _reference("article_id", "articles"),
    _required("version", Integer),
    Column("current_result_id", _BIG_ID),
    _reference("source_id", "sources"),
    _required("location", PublicText),
    _required("external_id", PublicText),
    Column("url", PublicText),
    Column("title", StoredText),
    Column("published_at", DateTime),
    _required("seen_at", DateTime),
    _required("run_date", Date),  # of the run that first saw it
    _required("outdated", Boolean),  # a backfill brought it after a later version
    _required("teaser", Boolean),
    Column("rates", StoredText),  # its feed's own, in place of the run's
    Column("rate", Double),
    _required("words", Integer),
    Column("text_hash", LargeBinary, nullable=False, unique=True),
    Column("text", StoredText),
    UniqueConstraint("article_id", "version"),
)

# An entry as one source carried it. An entry without text has no document.
sightings = Table(
    "sightings",
    metadata,
    _reference("source_id", "sources", primary_key=True),
    Column("fingerprint", LargeBinary, primary_key=True),
    _reference("document_id", "documents", nullable=True, index=True),
    Column("url_key", LargeBinary),  # ties an entry without text to the article that it links to
    Column("external_id", PublicText),
    Column("url", PublicText),
    Column("title", StoredText),
    _reference("first_run_id", "runs"),
    _reference("last_run_id", "runs", index=True),
)

rejections = Table(
    "rejections",
    metadata,
    _reference("source_id", "sources", primary_key=True),
    Column("fingerprint", LargeBinary, primary_key=True),
    _reference("document_id", "documents", nullable=True, index=True),  # if it was stored, and then failed
    _required("location", PublicText),
    Column("external_id", PublicText),
    Column("url", PublicText),
    Column("title", StoredText),
    _required("reason_code", StoredText),
    _required("reason", PublicText),
    _reference("first_run_id", "runs"),
    _reference("last_run_id", "runs", index=True),
)

# A document in a run. `summary` is null until its shard commits.
results = Table(
    "results",
    metadata,
    Column("id", _BIG_ID, primary_key=True),
    _reference("document_id", "documents"),
    _reference("run_id", "runs"),
    Column("summary_words", Integer),
    Column("brief_words", Integer),
    Column("brief", StoredText),
    Column("summary", StoredText),
    UniqueConstraint("document_id", "run_id"),
    Index("ix_results_run_id", "run_id", "id"),
    sqlite_autoincrement=True,
)

SHARD_COUNTS = ("sentences", "optimal", "relaxed", "unproven", "verbatim", "source_words", "summary_words")

# A range of a run's results. `finished_at` is the completion mark.
shards = Table(
    "shards",
    metadata,
    _reference("run_id", "runs", primary_key=True),
    Column("number", Integer, primary_key=True),
    _required("first_result_id", _BIG_ID),
    _required("last_result_id", _BIG_ID),
    _required("articles", Integer),
    Column("attempts", Integer),
    Column("finished_at", DateTime),
    Column("failed", Integer),
    Column("seconds", Double),
    Column("solve_ms", Double),
    *(Column(name, Integer) for name in SHARD_COUNTS),
)

sentences = Table(
    "sentences",
    metadata,
    _reference("result_id", "results", primary_key=True),
    Column("position", Integer, primary_key=True),
    _required("source_text", StoredText),
    _required("compressed_text", StoredText),
    _required("source_words", Integer),
    _required("kept_words", Integer),
    Column("min_words", Integer),
    Column("max_words", Integer),
    _required("status", StoredText),
    Column("reason", StoredText),
    Column("score", Double),
    Column("gap", Double),
    Column("solver", StoredText),
    _required("solve_ms", Double),
)

# A sentence's tokens as one JSON array of [text, kept, salience, score, head, reason], where a missing
# reason means "score". A row for each token would take several times the space.
sentence_tokens = Table(
    "sentence_tokens",
    metadata,
    Column("result_id", _BIG_ID, primary_key=True),
    Column("position", Integer, primary_key=True),
    _required("tokens", StoredText),
    ForeignKeyConstraint(["result_id", "position"], ["sentences.result_id", "sentences.position"]),
)

brief_parts = Table(
    "brief_parts",
    metadata,
    _reference("result_id", "results", primary_key=True),
    Column("position", Integer, primary_key=True),
    _required("sentence_position", Integer),
    _required("text", StoredText),
    _required("keep", StoredText),  # a 0 or 1 for each token of the source sentence
)
