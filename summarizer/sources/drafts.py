"""What the readers of the formats hand on, before it is screened."""

from dataclasses import dataclass

from summarizer.sources.records import ReasonCode, Rejection
from summarizer.sources.settings import SourceSettings


@dataclass(frozen=True, kw_only=True)
class Draft:
    location: str
    text: str = ""
    id: str | None = None
    url: str | None = None  # with any password, since it may yet be fetched
    title: str | None = None
    date: str | None = None  # as written
    teaser: bool = False


Found = Draft | Rejection


class Refusal(Exception):
    """An input cannot be used. It never leaves this package: whoever knows the place makes a rejection."""

    def __init__(self, code: ReasonCode, reason: str) -> None:
        super().__init__(reason)
        self.code: ReasonCode = code
        self.reason = reason

    def at(self, location: str, *, whole_source: bool = False) -> Rejection:
        return Rejection(
            location=location, reason_code=self.code, reason=self.reason, whole_source=whole_source
        )

    def of(self, draft: Draft) -> Rejection:
        return Rejection(
            location=draft.location,
            reason_code=self.code,
            reason=self.reason,
            id=draft.id,
            url=draft.url,
            title=draft.title,
        )


def flag(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def over_limit(what: str, setting: str, settings: SourceSettings) -> Refusal:
    unit = "levels" if setting == "max_nesting" else setting.rpartition("_")[2]
    limit = getattr(settings, setting)
    return Refusal(
        "too_large", f"{what} exceeds {limit:,} {unit}; if that is expected, raise {flag(setting)}"
    )
