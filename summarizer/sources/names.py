"""How a source is named in logs and rows."""

import os
import re
from pathlib import Path

from summarizer.sources.text import storable

SAMPLE_FEED = Path(__file__).parent / "data" / "sample.rss"

_SCHEME = r"[A-Za-z][\w+.-]*://"
# Greedy, because people leave "@" and "/" unescaped in passwords. A port followed by a path is no password.
_USER_PASSWORD = re.compile(rf"^({_SCHEME}[^:/\[]*:)(?!\d+/).*@")
_QUERY_PASSWORD = re.compile(r"([?&]\w*(?:password|passwd|pwd)=)[^&#]*", re.IGNORECASE)


def is_url(source: str) -> bool:
    return re.match(_SCHEME, source) is not None


def hide_password(url: str) -> str:
    return _QUERY_PASSWORD.sub(r"\1***", _USER_PASSWORD.sub(r"\1***@", url))


def source_path(source: str) -> Path:
    """The absolute path. Links stay unresolved, so a link to the latest file remains one source."""
    return Path(os.path.normpath(Path(os.path.expanduser(source)).absolute()))  # noqa: PTH111 (never raises)


def source_name(source: str) -> str:
    return storable(hide_password(source) if is_url(source) else str(source_path(source)))
