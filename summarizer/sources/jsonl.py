"""JSON Lines: an object a line, with `text` and optionally `id`, `title`, `url` and a date."""

import json
import logging
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from summarizer.sources.names import hide_password
from summarizer.sources.records import Article, Entry, Rejection
from summarizer.sources.text import has_undecoded_bytes, one_line, plain_text

DATE_FIELDS = ("published_at", "published", "date")

logger = logging.getLogger(__name__)


def read_json_lines(lines: Iterable[str], location: str) -> Iterator[Entry]:
    warned = False
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        place = f"{location}, line {number}"
        try:
            row = _parse_row(line)
        except ValueError as error:
            yield Rejection(location=place, reason_code="malformed", reason=str(error))
            continue
        date = next((row[name] for name in DATE_FIELDS if row.get(name)), None)
        published_at = _parse_date(str(date)) if date else None
        if date and not published_at and not warned:
            logger.warning("%s: dates such as %r are left out; write them as 2026-12-25", place, date)
            warned = True
        yield _entry(row, place, published_at)


def _parse_row(line: str) -> dict[str, Any]:
    if has_undecoded_bytes(line):
        raise ValueError("the line is not UTF-8; save the file as UTF-8")
    try:
        row = json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"not JSON: {error.msg} (column {error.colno}); put one object on each line"
        ) from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if not isinstance(row, dict):
        raise ValueError('the line is not a JSON object; write {"text": "..."}')
    return {name.strip().lower(): value for name, value in row.items()}


def _entry(row: dict[str, Any], location: str, published_at: datetime | None) -> Entry:
    own_id, url, title = (
        None if row.get(name) is None else one_line(str(row[name])) for name in ("id", "url", "title")
    )
    own_id, url = own_id and hide_password(own_id), url and hide_password(url)
    if "text" not in row:
        reason = f'there is no "text" field, only {list(row)[:10]}'
    elif not isinstance(row["text"], str | None):
        reason = '"text" is not a string'
    else:
        text = plain_text(row["text"] or "")
        return Article(
            location=location, text=text, id=own_id, url=url, title=title, published_at=published_at
        )
    return Rejection(
        location=location, reason_code="malformed", reason=reason, id=own_id, url=url, title=title
    )


def _parse_date(value: str) -> datetime | None:
    """ISO 8601, or the form of e-mail and RSS. A time without a zone is in UTC."""
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        try:
            moment = parse(value.strip())
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        except (ValueError, OverflowError):
            continue
    return None
