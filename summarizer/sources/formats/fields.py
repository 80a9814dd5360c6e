"""From a record's named fields, in a table or in JSON, to a draft."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from summarizer.sources.drafts import Draft, Found, Refusal, over_limit
from summarizer.sources.markup import decode_entities, field_prose, html_prose, title_text
from summarizer.sources.settings import SourceSettings
from summarizer.sources.text import is_larger, one_line

# Names are compared by their letters and digits alone, in small letters.
_FULL_TEXT = (
    *("body", "content", "article", "story", "fulltext", "maintext", "plaintext"),
    *("articletext", "articlebody", "articlecontent", "bodytext", "storytext", "textcontent"),
)
_HTML = ("contenthtml", "bodyhtml", "html", "contentencoded")
_TEASER = ("description", "summary", "abstract", "teaser", "excerpt", "snippet")
# A later group counts only if the earlier ones hold nothing.
TEXT_GROUPS = (("text",), _FULL_TEXT, *((name,) for name in (*_HTML, "contenttext", *_TEASER)))
_ID = ("id", "guid", "uuid", "uid", "articleid", "storyid", "externalid", "docid", "identifier")
_URL = ("url", "link", "permalink", "weburl", "articleurl", "href", "uri", "sourceurl", "externalurl")
_TITLE = ("title", "headline", "heading", "webtitle", "articletitle", "subject")
_DATE = (
    *("publishedat", "published", "datepublished", "publisheddate", "publishdate", "publicationdate"),
    *("pubdate", "publishedon", "webpublicationdate", "dategmt", "date", "datetime", "timestamp"),
    *("createdat", "created", "postedat", "posted", "updatedat", "updated", "datemodified", "time"),
)
_ALL_TEXT = frozenset(name for group in TEXT_GROUPS for name in group)
KNOWN_NAMES = _ALL_TEXT | {*_ID, *_URL, *_TITLE, *_DATE}


class Number(str):
    """A JSON number as it was written, so that a long id keeps every digit."""


@lru_cache(maxsize=1024)
def _fold(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def field_key(name: str) -> str:
    return _fold(name[:200])


def text_names(settings: SourceSettings) -> frozenset[str]:
    if chosen := settings.text_field:
        return frozenset({field_key(chosen), field_key(chosen.split(".")[0])})
    return _ALL_TEXT


def no_text_field(names: Iterable[str], settings: SourceSettings) -> Refusal:
    listed = ", ".join(repr(name[:40]) for name in list(names)[:12]) or "none"
    wanted = settings.text_field or "text"
    reason = f'there is no "{wanted}" field, only {listed}; name the one with the text in --text-field'
    return Refusal("malformed", reason)


def read_record(record: Mapping[str, Any], location: str, settings: SourceSettings) -> Found:
    fields: dict[str, Any] = {}
    for name, value in record.items():
        if fields.get(field_key(name)) in (None, ""):
            fields[field_key(name)] = value
    own_id, url = one_line(_first(fields, _ID)), one_line(_first(fields, _URL))
    draft = Draft(
        location=location,
        id=own_id and re.sub(r"^(\d+)\.0$", r"\1", own_id),  # as pandas writes a column with gaps
        url=url and decode_entities(url),
        title=title_text((_first(fields, _TITLE) or "")[:10_000]),
        date=_date(fields),
    )
    try:
        name, value = _text_field(fields, record, settings)
    except Refusal as refusal:
        return refusal.of(draft)
    if is_larger(value, settings.max_article_bytes):
        return over_limit("the article", "max_article_bytes", settings).of(draft)
    prose = html_prose(value) if name in _HTML else field_prose(value)
    teaser = name in _TEASER or (prose.cut_short and name not in ("text", ""))
    return dataclasses.replace(draft, text=prose.text, teaser=teaser)


def _text_field(fields: Mapping[str, Any], names: Iterable[str], settings: SourceSettings) -> tuple[str, str]:
    if settings.text_field:
        return "", _chosen_text(fields, names, settings)
    for group in TEXT_GROUPS:
        values = {name: _as_text(fields[name]) for name in group if name in fields}
        texts = {name: text for name, text in values.items() if text and text.strip()}
        # Beside a story, a field of a word or two is its number or its kind.
        texts = {name: text for name, text in texts.items() if len(text.split(maxsplit=3)) > 3} or texts
        if len(set(texts.values())) > 1:
            listed = " and ".join(f'"{name}"' for name in texts)
            raise Refusal("malformed", f"{listed} may each be the text; choose one with --text-field")
        if texts:
            return next(iter(texts.items()))
        if None in values.values():
            raise Refusal("malformed", f'"{next(iter(values))}" is not a string; see --text-field')
        if values and group == ("text",):  # the record says that it has none; a summary is no substitute
            break
    if _ALL_TEXT.isdisjoint(fields):
        raise no_text_field(names, settings)
    return "", ""


def _chosen_text(fields: Mapping[str, Any], names: Iterable[str], settings: SourceSettings) -> str:
    path = settings.text_field or ""
    value: Any = fields
    for step in [path] if field_key(path) in fields else path.split("."):
        inner = {field_key(name): item for name, item in value.items()} if isinstance(value, dict) else {}
        if field_key(step) not in inner:
            raise no_text_field(names, settings)
        value = inner[field_key(step)]
    if (text := _as_text(value)) is None:
        raise Refusal("malformed", f'"{path}" is not a string; see --text-field')
    return text


def _as_text(value: Any) -> str | None:
    if isinstance(value, dict):  # as WordPress and others wrap it
        value = next((value[name] for name in ("rendered", "text", "value", "html") if name in value), value)
    if isinstance(value, list) and all(type(paragraph) is str for paragraph in value):
        return "\n\n".join(value)
    return "" if value is None else value if type(value) is str else None


def _first(fields: Mapping[str, Any], names: Iterable[str]) -> str | None:
    for name in names:
        value = fields.get(name)
        text = value if isinstance(value, Number) else _as_text(value)
        if text and text.strip():
            return text
    return None


def _date(fields: Mapping[str, Any]) -> str | None:
    date, time = one_line(_first(fields, _DATE)), one_line(_first(fields, ["time"]))
    return f"{date} {time}" if date and time and ":" not in date and re.match(r"\d\d?:\d\d", time) else date
