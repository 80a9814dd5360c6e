"""Text as it may be stored."""

import re

import sqlalchemy as sa

from summarizer.sources.names import hide_password

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_URL = re.compile(r"(?<![\w+.-])[A-Za-z][\w+.-]*://\S+")


class StoredText(sa.TypeDecorator[str]):
    """PostgreSQL refuses NUL, and both engines refuse lone surrogates, so neither reaches them."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and _UNSTORABLE.sub(lambda found: "" if found[0] == "\0" else "\ufffd", value)


class PublicText(StoredText):
    """A name, place or message, which may quote a URL but never its password."""

    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        value = super().process_bind_param(value, dialect)
        return value and without_passwords(value)


def without_passwords(text: str) -> str:
    return _URL.sub(lambda found: hide_password(found[0]), text)
