"""RSS and Atom."""

import io
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from compressor.syntax import count_words
from summarizer.sources.names import hide_password
from summarizer.sources.records import Article, Entry, Rejection
from summarizer.sources.text import html_to_text, one_line, plain_text

TEASER_WORDS = 80  # an entry that gives only a description, and a shorter one than this, is a teaser
_READ_MORE = re.compile(r"\s*(?:Continue reading|Read more)(?:\.\.\.|…| »)\Z|\n\nRead more\Z")


def read_feed(content: bytes, location: str) -> Iterator[Entry]:
    import feedparser

    # As a stream: feedparser would take other values for a file name or a URL.
    feed = feedparser.parse(io.BytesIO(content.lstrip()))
    fault = feed.get("bozo_exception")
    if not feed.entries and (fault or not feed.get("version")):
        reason = "not an RSS or Atom feed" + (f" ({fault})" if fault else "")
        yield Rejection(location=location, reason_code="malformed", reason=reason, whole_source=True)
        return
    for number, entry in enumerate(feed.entries, 1):
        yield _article(entry, f"{location}, entry {number}")
    if fault and _is_cut_short(content):
        reason = f"the feed breaks off, so entries after number {len(feed.entries)} may be missing"
        yield Rejection(location=location, reason_code="malformed", reason=reason)


def _is_cut_short(content: bytes) -> bool:
    return not re.search(rb"</(\w+:)?(rss|feed|RDF)\s*>", content.replace(b"\0", b""))


def _article(entry: Mapping[str, Any], location: str) -> Article:
    # Feeds disagree on which field holds the story and which a caption, so the longest is taken.
    description = _text(entry.get("summary_detail") or {"value": entry.get("summary", "")})
    text = max([description, *map(_text, entry.get("content", []))], key=count_words)
    time = entry.get("published_parsed") or dict(entry).get("updated_parsed")
    url, own_id = one_line(entry.get("link")), one_line(entry.get("id"))
    return Article(
        location=location,
        text=_READ_MORE.sub("", text),
        id=own_id and hide_password(own_id),
        url=url and hide_password(url),
        title=one_line(_text(entry.get("title_detail", {}))),
        published_at=datetime(time[0], time[1], time[2], time[3], time[4], time[5], tzinfo=UTC)
        if time
        else None,
        teaser=text == description and count_words(text) < TEASER_WORDS,
    )


def _text(field: Mapping[str, str]) -> str:
    convert = plain_text if field.get("type") == "text/plain" else html_to_text
    return convert(field.get("value", ""))
