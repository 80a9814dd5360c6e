"""How sources are read. None of this is part of a run's signature."""

import codecs
import dataclasses
import math
from dataclasses import dataclass, field
from typing import Any
from zoneinfo import ZoneInfo

from compressor.errors import SettingError, check_choice

MIB = 1 << 20


def _setting(default: object, meaning: str) -> Any:
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True, kw_only=True)
class SourceSettings:
    encoding: str | None = _setting(None, "the encoding of text that is not UTF-8, if detection goes wrong")
    text_field: str | None = _setting(None, "the column or JSON field that holds the text")
    date_order: str | None = _setting(None, "dmy or mdy: how to read a date such as 03/04/2026")
    timezone: str = _setting("UTC", "the time zone of dates that name none, such as Europe/London")
    language_check: bool = _setting(True, "set aside articles that are not in English")
    fetch_pages: bool = _setting(False, "fetch the linked page of an entry that is a teaser or has no text")
    allow_private_links: bool = _setting(False, "follow a feed's links and redirects to private addresses")
    connect_timeout: float = _setting(10.0, "seconds to wait for a connection")
    transfer_timeout: float = _setting(30.0, "seconds that one whole request may take")
    fetch_deadline: float = _setting(900.0, "seconds that all fetching may take")
    retries: int = _setting(2, "further tries after a network fault or a busy server")
    connections: int = _setting(32, "the most requests at once")
    connections_per_host: int = _setting(4, "the most requests to one host at once")
    page_delay: float = _setting(1.0, "seconds between linked pages of one host")
    user_agent: str | None = _setting(None, "the User-Agent header (default: Bluepencil/VERSION)")
    max_source_bytes: int = _setting(1024 * MIB, "the most bytes in a table or JSON Lines file, unpacked")
    max_feed_bytes: int = _setting(
        32 * MIB, "the most bytes in a download, feed, JSON file or line, unpacked"
    )
    max_article_bytes: int = _setting(8 * MIB, "the most bytes in one article, with its markup")
    max_nesting: int = _setting(200, "the most levels of JSON or XML")
    max_page_elements: int = _setting(50_000, "the most HTML elements in a page")
    max_entity_bytes: int = _setting(MIB, "the most bytes that a feed's own XML entities may expand to")

    def __post_init__(self) -> None:
        for setting in dataclasses.fields(self):
            value = getattr(self, setting.name)
            if setting.type in (int, float):
                may_be_zero = setting.name in ("retries", "page_delay")
                if not math.isfinite(value) or value < 0 or (value == 0 and not may_be_zero):
                    least = "0 or more" if may_be_zero else "more than 0"
                    raise SettingError(f"{setting.name} is {value}; give {least}")
        if self.date_order is not None:
            check_choice("date_order", self.date_order, ("dmy", "mdy"))
        if self.user_agent and not (self.user_agent.isascii() and self.user_agent.isprintable()):
            raise SettingError(f"user_agent is {self.user_agent!r}; give one line of ASCII")
        try:
            b"text".decode(codecs.lookup(self.encoding or "utf-8").name, errors="replace")
        except (LookupError, ValueError):
            raise SettingError(f"encoding is {self.encoding!r}; give one such as utf-8 or cp1252") from None
        try:
            self.timezone == "UTC" or ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError):
            raise SettingError(f"timezone is {self.timezone!r}; give one such as Europe/London") from None
