"""Dates in flags and in the names of sources."""

import re
from datetime import date, timedelta

from compressor.errors import SettingError

_PLACEHOLDER = re.compile(r"\{date(?::([^{}]+))?\}")


def is_dated(source: str) -> bool:
    return _PLACEHOLDER.search(source) is not None


def with_date(source: str, day: date) -> str:
    return _PLACEHOLDER.sub(lambda found: format(day, found[1] or ""), source)


def days(first: date, last: date) -> list[date]:
    return [first + timedelta(days=n) for n in range((last - first).days + 1)]


def parse_span(setting: str, text: str) -> tuple[date, date]:
    """The first and last day of `all`, `DATE` or `FIRST..LAST`, where either end may be left out."""
    first, dots, last = ("", "..", "") if text == "all" else text.partition("..")
    try:
        start = date.fromisoformat(first) if first else date.min
        end = date.fromisoformat(last) if last else date.max if dots else start
    except ValueError:
        raise SettingError(
            f"{setting} is {text!r}; give all, a date, or a range such as 2026-12-01..2026-12-24"
        ) from None
    if end < start:
        raise SettingError(f"{setting} is {text!r}; put the earlier date first")
    return start, end
