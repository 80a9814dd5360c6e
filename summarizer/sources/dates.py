"""Dates as people and programs write them, in UTC."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cached_property
from zoneinfo import ZoneInfo

from summarizer.sources.settings import SourceSettings

_OFFSETS = {
    **{"UT": 0, "UTC": 0, "GMT": 0, "Z": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2},
    **{"EEST": 3, "MSK": 3, "WAT": 1, "CAT": 2, "SAST": 2, "EAT": 3, "PKT": 5, "HKT": 8, "SGT": 8, "JST": 9},
    **{"KST": 9, "AWST": 8, "ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
    **{"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "HST": -10},
    **{"AKST": -9, "AKDT": -8, "ADT": -3, "NST": -3.5, "NDT": -2.5},
}
_REGIONS = {"ET": "New_York", "CT": "Chicago", "MT": "Denver", "PT": "Los_Angeles"}
_DAY_AND_MONTH = re.compile(r"(?:[A-Za-z]+,? )?(\d\d?)([/.-]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?!\d)")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_LONGEST = 100


class DateError(ValueError):
    """Says why a date cannot be read, and what would settle it."""


class DateReader:
    """For one file, whose other dates may show whether the day or the month comes first."""

    def __init__(self, settings: SourceSettings, all_dates: Callable[[], Iterable[str]] = tuple) -> None:
        self._settings = settings
        self._all_dates = all_dates
        self._zone: tzinfo = UTC if settings.timezone == "UTC" else ZoneInfo(settings.timezone)

    def read(self, value: str) -> datetime:
        try:
            if len(value) > _LONGEST:
                raise ValueError(value)
            moment = self._parse(value.strip())
            return (moment if moment.tzinfo else moment.replace(tzinfo=self._zone)).astimezone(UTC)
        except DateError:
            raise
        except (ValueError, ArithmeticError):
            raise DateError(f"{value[:_LONGEST]!r} is not a date; write it as 2026-12-25T08:00Z") from None

    def _parse(self, value: str) -> datetime:
        if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{12,13}", value) and not re.fullmatch(r"20\d{10}", value):
            return datetime.fromtimestamp(float(value) / (1000 if float(value) > 1e11 else 1), UTC)
        if re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", value):
            return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(value.replace(",", ".")) * 86400))
        if re.match(r"\d{4}-\d\d-\d\d(?:$|[T ])", value):
            try:
                return datetime.fromisoformat(value)
            except ValueError:
                pass
        return self._parse_spelled(value)

    def _parse_spelled(self, value: str) -> datetime:
        from dateutil import parser

        day_first = self._is_day_first(value)
        value = re.sub(
            r"(?:GMT|UTC) ?(?=[+-]\d)", "", value
        )  # dateutil would reverse the sign, as POSIX does
        value = re.sub(
            r"(?<=\d) ?\([A-Za-z ]{6,}\)$|^(?i:published|updated|posted):? |\b(?:Tues|Thurs?)\b", "", value
        )
        # dateutil fills in what is missing, which two different defaults bring to light.
        first, second = (
            parser.parse(value, default=default, dayfirst=day_first, tzinfos=self._named_zone)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
        if first.date() != second.date():
            raise ValueError(value)
        return first

    def _named_zone(self, name: str | None, offset: int | None) -> tzinfo | None:
        if offset is not None:
            return timezone(timedelta(seconds=offset))
        if name is None:
            return None
        for month in (1, 7):  # the user's own zone settles a name that several go by
            if (season := datetime(2026, month, 1, tzinfo=self._zone)).tzname() == name:
                return timezone(season.utcoffset() or timedelta())
        if name in _OFFSETS:
            return timezone(timedelta(hours=_OFFSETS[name]))
        if name in _REGIONS:
            return ZoneInfo(f"America/{_REGIONS[name]}")
        raise DateError(f"the time zone {name} is ambiguous or unknown; name its region with --timezone")

    def _is_day_first(self, value: str) -> bool:
        found = _DAY_AND_MONTH.match(value)
        if not found or int(found[1]) == int(found[3]):
            return False
        order = _evident_order(value) or self._settings.date_order or self._order_in_file
        if order is None and found[2] != ".":
            raise DateError(f"{value!r} may have the day or the month first; set --date-order to dmy or mdy")
        return order != "mdy"

    @cached_property
    def _order_in_file(self) -> str | None:
        orders = set(map(_evident_order, self._all_dates())) - {None}
        return orders.pop() if len(orders) == 1 else None


def _evident_order(value: str) -> str | None:
    found = _DAY_AND_MONTH.match(value)
    if not found or (int(found[1]) > 12) == (int(found[3]) > 12):
        return None
    return "dmy" if int(found[1]) > 12 else "mdy"
