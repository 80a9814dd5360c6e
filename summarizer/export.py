"""A run's articles as JSON Lines, as CSV, or as an Atom feed of briefs."""

import csv
import dataclasses
import json
import logging
import re
import uuid
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import TextIO
from xml.etree import ElementTree

from summarizer.stored import StoredArticle

COLUMNS = tuple(field.name for field in dataclasses.fields(StoredArticle))
CELL_UNITS = 32_767  # UTF-16 units; Excel spills a longer cell into the rows below

_FORMULA = re.compile(r"[\t\r]|[\s\x00-\x1f\ufeff]*[=+\-@＝＋－＠]")
# A spreadsheet that is set to split at semicolons or tabs ignores our quotes, and begins cells in mid-text.
_INNER_FORMULA = re.compile(r"""(?<=[;\t\r\n])(?=[ "]*(?:=|[+\-@][^;\t\r\n]*(?:\w\(|\|)))""")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f]+", re.IGNORECASE)

logger = logging.getLogger(__name__)


def web_address(url: str | None) -> str | None:
    """The URL if it is safe to link to. A feed may give `javascript:` or `file:` for one."""
    return url if url and _WEB_ADDRESS.fullmatch(url) else None


def write_jsonl(articles: Iterable[StoredArticle], file: TextIO) -> None:
    for article in articles:
        line = json.dumps(dict(zip(COLUMNS, _values(article), strict=True)), ensure_ascii=False)
        # Some readers end a line at these too.
        file.write(re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", line) + "\n")


def write_csv(articles: Iterable[StoredArticle], file: TextIO) -> None:
    file.write("\ufeff")  # without it, Excel does not read UTF-8
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for article in articles:
        writer.writerow(
            _cell(value, f"the {column} of document {article.document_id}")
            if isinstance(value, str)
            else value
            for column, value in zip(COLUMNS, _values(article), strict=True)
        )


def _cell(text: str, place: str) -> str:
    safe = "'" * bool(_FORMULA.match(text)) + _INNER_FORMULA.sub("'", text)
    units = safe.encode("utf-16-le")
    if len(units) <= 2 * CELL_UNITS:
        return safe
    logger.warning("%s is cut short to fit a spreadsheet's cell; JSON Lines holds all of it", place)
    return units[: 2 * CELL_UNITS - 2].decode("utf-16-le", "ignore") + "…"


def _values(article: StoredArticle) -> list[object]:
    values = (getattr(article, column) for column in COLUMNS)
    return [_timestamp(value) if isinstance(value, date) else value for value in values]


def _timestamp(moment: date) -> str:
    return moment.isoformat(timespec="seconds") + "Z" if isinstance(moment, datetime) else moment.isoformat()


def write_atom(
    articles: Iterable[StoredArticle],
    file: TextIO,
    *,
    run_id: int,
    run_times: Mapping[int, datetime],
    title: str,
    name: str,
    url: str | None,
) -> None:
    """RFC 4287. The feed's id is its `url`, or else comes from `name`, which should last between runs."""
    latest: dict[int, StoredArticle] = {}  # one run may hold an article and its correction
    for article in articles:
        if article.article_id not in latest or not latest[article.article_id].is_current:
            latest[article.article_id] = dataclasses.replace(article, source_text="")
    updated = _timestamp(max(run_times[run] for run in (run_id, *(a.run_id for a in latest.values()))))
    feed = ElementTree.Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, "id", url or _urn(name))
    _add(feed, "title", title)
    _add(feed, "updated", updated)
    _add(_add(feed, "author"), "name", "Bluepencil")
    if url:
        _add(feed, "link", rel="self", href=url)

    if lacking := sum(not article.brief for article in latest.values()):
        logger.warning("%s of %s articles have no brief, and are left out of the feed", lacking, len(latest))
    for article in sorted(latest.values(), key=lambda a: a.published_at or a.first_seen_at, reverse=True):
        if not article.brief:
            continue
        entry = _add(feed, "entry")
        # The same for every version, so that a reader replaces the entry when the article is corrected.
        _add(entry, "id", _urn(f"{article.article_id} {article.first_seen_at.isoformat()}"))
        _add(entry, "title", article.title or opening_words(article.brief))
        _add(entry, "published", _timestamp(article.published_at or article.first_seen_at))
        _add(entry, "updated", _timestamp(run_times[article.run_id]))
        if link := web_address(article.url):
            _add(entry, "link", rel="alternate", href=link)
        _add(entry, "content", article.brief, type="text")
    ElementTree.indent(feed)
    file.write(f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(feed, "unicode")}\n')


def _add(parent: ElementTree.Element, tag: str, text: str = "", **attributes: str) -> ElementTree.Element:
    element = ElementTree.SubElement(parent, tag, {k: _NOT_XML.sub("", v) for k, v in attributes.items()})
    element.text = _NOT_XML.sub(" ", text)
    return element


def _urn(name: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"bluepencil:{name}").urn


def opening_words(text: str, words: int = 10) -> str:
    found = text.split()
    return " ".join(found[:words]) + " …" * (len(found) > words)
