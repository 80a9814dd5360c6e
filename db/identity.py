"""Telling a repeat from a correction, and both from a new article. Every look-up goes through an index."""

import hashlib
import json
import re
from typing import Any

import sqlalchemy as sa

from db.schema import article_keys, documents
from summarizer.sources.records import Article

SHARED_VOCABULARY = 0.5  # of the shorter text, from which two texts are versions of one article
_CANDIDATES = 8  # a feed may give one id or link to all of its entries


def fingerprint(*parts: str | None) -> bytes:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=16).digest()


def text_hash(text: str) -> bytes:
    return fingerprint(" ".join(text.split()))


def keys_of(article: Article) -> list[bytes]:
    """The names under which a corrected text would arrive. A text file has only its place."""
    names = {"id": article.id, "url": article.url}
    return [fingerprint(*name) for name in names.items() if name[1]] or [
        fingerprint("place", article.location)
    ]


def find_repeat(connection: sa.Connection, article: Article) -> sa.Row[Any, Any] | None:
    """The stored document with the same text."""
    query = sa.select(documents.c.id, documents.c.article_id).filter_by(text_hash=text_hash(article.text))
    return connection.execute(query).first()


def find_corrected(connection: sa.Connection, article: Article) -> sa.Row[Any] | None:
    """The latest version of the stored article that this one corrects."""
    for key in keys_of(article):
        named = sa.select(article_keys.c.article_id).filter_by(key=key)
        for article_id in connection.scalars(named.order_by(sa.desc("article_id")).limit(_CANDIDATES)).all():
            versions = documents.select().filter_by(article_id=article_id)
            latest = connection.execute(versions.order_by(sa.desc("version")).limit(1)).one()
            if _resembles(article, latest):
                return latest
    return None


def _resembles(article: Article, stored: sa.Row[Any]) -> bool:
    """Ids get reused, and an article that was taken for a correction would hide the one before it."""
    if article.title and article.title == stored.title and article.url == stored.url:
        return True
    new, old = (set(re.findall(r"\w{4,}", text.lower())) for text in (article.text, stored.text or ""))
    return bool(new and old) and len(new & old) >= SHARED_VOCABULARY * min(len(new), len(old))


def remember_keys(connection: sa.Connection, article: Article, article_id: int) -> None:
    for key in keys_of(article):
        row = {"key": key, "article_id": article_id}
        if not connection.execute(article_keys.select().filter_by(**row)).first():
            connection.execute(article_keys.insert(), row)
