"""Word stems, by which a brief is compared with an editor's highlights."""

import re
from functools import lru_cache

from summarizer.salience import terms

_SUFFIX = re.compile(r"(?<=[a-z]{3})(?:ings?|ed|es|e|ly|(?<![su])s)$|(?<=[a-z]{2})(?:ies|ied|y)$")


@lru_cache(maxsize=50_000)
def stems(text: str) -> str:
    return " ".join(_SUFFIX.sub("", term) for term in terms(text))
