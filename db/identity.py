"""Telling a repeat from a correction, and both from a new article. Every look-up goes through an index."""

import hashlib
import json
import re
import unicodedata
from typing import Any

import sqlalchemy as sa

from db.schema import article_keys, documents
from db.text import without_passwords
from summarizer.sources.records import Article

SHARED_VOCABULARY = 0.5  # of the shorter text, from which two texts are versions of one article
SHARED_IF_RENAMED = 0.8  # the same, where both link and title have changed, or only the place is alike
_CANDIDATES = 8  # a feed may give one id or link to all of its entries

_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")
_WEB_ADDRESS = re.compile(
    r"https?://(?:[^/?#]*@)?(?:www\.)?([^/?#]*)([^?#]*)\??([^#]*)#?(.*)", re.IGNORECASE | re.DOTALL
)
_TRACKING = re.compile(
    r"(?:(?:utm|at|ns|mc|pk|mtm|hsa)_\w+|\w*clid|_ga|_hs\w+|cmp|cmpid|ocid|ncid|icid|intcmp|ito|smid|smtyp|emc"
    r"|partner|ref|referrer|feed(?:type|name)|from_?rss|rss|xtor|wt\.mc_id|igshid|mkt_tok|guccounter)(?:=|$)",
    re.IGNORECASE,
)


def fingerprint(*parts: str | None) -> bytes:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=16).digest()


def text_hash(text: str) -> bytes:
    return fingerprint(" ".join(unicodedata.normalize("NFC", text).translate(_PLAIN_QUOTES).split()))


def plain_name(name: str | None) -> str | None:
    """An id or link without what varies between two mentions of one page."""
    if not (address := _WEB_ADDRESS.fullmatch(without_passwords(name or ""))):
        return name
    host, path, *lists = address.groups()
    # The fragment stays, since it may name one of several stories on a page.
    query, fragment = (
        "&".join(sorted(part for part in text.split("&") if part and not _TRACKING.match(part)))
        for text in lists
    )
    return f"{host.lower()}{path.rstrip('/')}?{query}#{fragment}"


def url_key(url: str) -> bytes:
    return fingerprint("url", plain_name(url))


def keys_of(article: Article) -> list[bytes]:
    """The names under which a corrected text would arrive. A text file has only its place."""
    names = {"id": plain_name(article.id), "url": plain_name(article.url)}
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
            versions = documents.select().filter_by(article_id=article_id, outdated=False)
            latest = connection.execute(versions.order_by(sa.desc("version")).limit(1)).one()
            if _resembles(article, latest):
                return latest
    return None


def last_version(connection: sa.Connection, article_id: int) -> int:
    query = sa.select(sa.func.max(documents.c.version)).filter_by(article_id=article_id)
    return connection.execute(query).scalar_one()


def _resembles(article: Article, stored: sa.Row[Any]) -> bool:
    """Ids get reused, and an article that was taken for a correction would hide the one before it."""
    same_title, same_url = article.title == stored.title, plain_name(article.url) == plain_name(stored.url)
    same_id = plain_name(article.id or article.url) == plain_name(stored.external_id)
    # A daily column may keep its title and link, and be told apart by its id. A teaser may share no words.
    if (
        article.title
        and same_title
        and same_url
        and (same_id or not article.id or article.teaser or stored.teaser)
    ):
        return True
    is_named = article.id or article.url
    needed = SHARED_VOCABULARY if is_named and (same_title or same_url) else SHARED_IF_RENAMED
    new, old = (set(re.findall(r"\w{4,}", text.lower())) for text in (article.text, stored.text or ""))
    return bool(new and old) and len(new & old) >= needed * min(len(new), len(old))


def remember_keys(connection: sa.Connection, article: Article, article_id: int) -> None:
    for key in keys_of(article):
        row = {"key": key, "article_id": article_id}
        if not connection.execute(article_keys.select().filter_by(**row)).first():
            connection.execute(article_keys.insert(), row)
