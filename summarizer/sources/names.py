"""How a source is named in logs and rows."""

import hashlib
import os
import re
from pathlib import Path

from summarizer.sources.text import storable

SAMPLE_FEED = Path(__file__).parent / "data" / "sample.rss"

_SCHEME = r"[A-Za-z][\w+.-]*://"
# Greedy, because people leave "@" and "/" unescaped in passwords. A port followed by a path is no password.
_USER_PASSWORD = re.compile(rf"^({_SCHEME}[^:/\[]*:)(?!\d+/).*@")
_QUERY_PASSWORD = re.compile(r"([?&;](?:\w*(?:password|passwd|pwd)|pass|pw)=)[^&#]*", re.IGNORECASE)
_TOKENS = (
    re.compile(
        r"([?&;](?:[\w-]*(?:token|secret|signature|credential|(?:api|access|auth|feed|private)[_-]?key)"
        r"|auth|authorization|sig|jwt)=)(?!\*\*\*)([^&#]+)",
        re.IGNORECASE,
    ),
    re.compile(r"([?&;]key=)(?!\*\*\*)([^&#]{16,})", re.IGNORECASE),  # a short one names a record
    re.compile(r"^(https?://)([\w.~%-]{16,})(?=@)", re.IGNORECASE),  # in the place of a user
)
_PASSWORD_IN_TEXT = re.compile(r"(://?[^\s:/@]{1,200}:)[^\s/@]{1,200}@")


def is_url(source: str) -> bool:
    return re.match(_SCHEME, source) is not None


def hide_password(url: str) -> str:
    """Without passwords and tokens. A token leaves a short digest, since it may be all that names a feed."""
    url = _QUERY_PASSWORD.sub(r"\1***", _USER_PASSWORD.sub(r"\1***@", url))
    for token in _TOKENS:
        url = token.sub(lambda found: f"{found[1]}***{_digest(found[2])}", url)
    return url


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:6]


def hide_passwords_in_text(text: str) -> str:
    return _PASSWORD_IN_TEXT.sub(r"\1***@", text)


def source_path(source: str) -> Path:
    """The absolute path. Links stay unresolved, so a link to the latest file remains one source."""
    return Path(os.path.normpath(Path(os.path.expanduser(source)).absolute()))  # noqa: PTH111 (never raises)


def source_name(source: str) -> str:
    if is_url(source):
        return storable(hide_password(source))
    return storable(hide_passwords_in_text(str(source_path(source))))
