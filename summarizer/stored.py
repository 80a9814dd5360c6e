"""A stored run as plain data: what reports, exports and audits are made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from summarizer.types import Summary


@dataclass(frozen=True, kw_only=True)
class RunLog:
    """A row of the view `run_log`."""

    run_id: int
    run_date: date
    status: str
    signature: str | None
    started_at: datetime
    finished_at: datetime | None
    sources: int
    failed_sources: int
    corrected: int
    repeats: int
    rejected: int
    articles: int
    failed_articles: int
    sentences: int
    optimal: int
    relaxed: int
    unproven: int
    verbatim: int
    source_words: int
    summary_words: int
    compress_seconds: float


@dataclass(frozen=True, kw_only=True)
class StoredArticle:
    """A row of the view `summary_history`: one document's result in one run."""

    article_id: int
    version: int
    document_id: int
    external_id: str
    run_id: int
    run_date: date
    source: str
    url: str | None
    title: str | None
    published_at: datetime | None
    first_seen_at: datetime
    extent: str
    source_text: str
    source_words: int
    summary: str
    summary_words: int
    brief: str | None
    brief_words: int | None
    feed_rates: str | None
    feed_rate: float | None
    signature: str
    is_current: int


@dataclass(frozen=True)
class AuditedArticle:
    """Where the token audit was turned off or pruned, the sentences of `result` have no tokens."""

    article: StoredArticle
    result: Summary


@dataclass(frozen=True, kw_only=True)
class RejectedInput:
    location: str
    title: str | None
    reason_code: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class RunStatistics:
    lengths: Sequence[tuple[int, int, int, int]]  # source, kept and most words, and how many such sentences
    solve_ms: Sequence[float]
    reasons: Sequence[tuple[str, str, int]]  # a status other than optimal, its reason, and how many sentences
    rejections: Mapping[str, int]  # by reason code
    first_rejections: Sequence[RejectedInput]
