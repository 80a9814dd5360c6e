"""How a token is spelled in a language model's vocabulary."""

import re
from collections.abc import Iterator

START, END, UNKNOWN = "<s>", "</s>", "<unk>"

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’`´", "'") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‐‑", "-") | {"…": "..."}
)
_PUNCTUATION = {
    "''": '"',
    **dict.fromkeys(["---", "–", "—", "―"], "--"),
    **dict(zip(["-LRB-", "-RRB-", "-LSB-", "-RSB-", "-LCB-", "-RCB-"], "()[]{}", strict=True)),
}
_DIGIT = re.compile(r"\d")
_JOINT = re.compile(r"[-/\s]")


def normalize(token: str) -> str:
    """The spelling in models built here: plain punctuation, lower case, 0 for every digit."""
    return _DIGIT.sub("0", _plain(token).lower())


def spellings(token: str) -> Iterator[str]:
    """The forms to look up, most faithful first, so that cased and uncased models both work."""
    yield token
    yield from _looser_spellings(token)
    # Training splits compounds. One that arrives whole stands as its last part, its head in English.
    parts = [part for part in _JOINT.split(_plain(token)) if part]
    if len(parts) > 1:
        yield from _looser_spellings(parts[-1])


def _looser_spellings(token: str) -> tuple[str, ...]:
    return _plain(token), _plain(token).lower(), normalize(token)


def _plain(token: str) -> str:
    token = token.translate(_TYPOGRAPHY)
    return _PUNCTUATION.get(token, token)
