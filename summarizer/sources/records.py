"""What a source yields: articles, and the inputs that cannot be summarized."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

ReasonCode = Literal["empty", "malformed", "not_english", "too_large", "unreachable"]


@dataclass(frozen=True, kw_only=True)
class Article:
    location: str  # the file, with the line or entry where it holds several
    text: str  # plain, with blank lines between paragraphs
    id: str | None = None  # the source's own
    url: str | None = None
    title: str | None = None
    published_at: datetime | None = None  # in UTC
    teaser: bool = False
    rates: str | None = None  # the feed's own rate rules, in place of the run's
    rate: float | None = None


@dataclass(frozen=True, kw_only=True)
class Rejection:
    location: str
    reason_code: ReasonCode
    reason: str
    id: str | None = None
    url: str | None = None
    title: str | None = None
    whole_source: bool = False  # nothing at all could be read, so the source has failed


Entry = Article | Rejection
