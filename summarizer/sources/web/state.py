"""What is remembered of a source on the web from one night to the next."""

import dataclasses
import hashlib
import json
from dataclasses import dataclass, field

from summarizer.sources.settings import SourceSettings

FORMAT_VERSION = 1
# Under other values of these, the same bytes would give other entries.
_DECISIVE = (
    *("encoding", "text_field", "date_order", "timezone", "language_check", "fetch_pages"),
    *("allow_private_links", "max_feed_bytes", "max_article_bytes", "max_nesting", "max_entity_bytes"),
    "max_page_elements",
)


def digest(*parts: object) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()


@dataclass(frozen=True, kw_only=True)
class State:
    etag: str | None = None
    last_modified: str | None = None
    is_feed: bool = False
    pages: list[str] = field(default_factory=list)  # digests of the entries whose page has been read

    @classmethod
    def load(cls, text: str | None, settings: SourceSettings) -> "State":
        """A state of another format or other settings is dropped, which costs one full download."""
        stored = json.loads(text or "{}")
        if stored.get("format") != FORMAT_VERSION:
            return cls()
        if stored["settings"] != _signature(settings):
            return cls(is_feed=stored["is_feed"])
        return cls(**{one.name: stored[one.name] for one in dataclasses.fields(cls)})

    def dump(self, settings: SourceSettings) -> str:
        return json.dumps(
            {"format": FORMAT_VERSION, "settings": _signature(settings), **dataclasses.asdict(self)}
        )

    @property
    def conditions(self) -> dict[str, str]:
        headers = {"If-None-Match": self.etag, "If-Modified-Since": self.last_modified}
        return {name: value for name, value in headers.items() if value and value.isprintable()}


def _signature(settings: SourceSettings) -> str:
    return digest(*(getattr(settings, name) for name in _DECISIVE))
