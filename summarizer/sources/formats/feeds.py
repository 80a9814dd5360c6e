"""RSS 0.9 to 2 and Atom."""

import html
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from compressor.syntax import count_words
from summarizer.sources.content import Content
from summarizer.sources.drafts import Draft, Found, Refusal, over_limit
from summarizer.sources.formats.xml_repair import is_too_deep, repair, split_entries
from summarizer.sources.markup import Prose, field_prose, html_prose, title_text
from summarizer.sources.text import is_larger, one_line

ROOT = re.compile(r"<((?:\w+:)?(?:rss|feed|RDF))(?:\s[^<>]*+)?/?>", re.IGNORECASE)
TEASER_WORDS = 80  # an entry that gives only a description, and a shorter one than this, is a teaser

# feedparser mixes these into an entry's own title and text. They are about a picture.
_CAPTION = re.compile(r"<(media:(?:description|title|text|credit))(?:\s[^<>]*?)?(?:/>|>[^<]*+</\1>)")
_PICTURE = re.compile(r"<(media:content|image)(?:\s[^<>]*+(?<!/))?>(?:[^<]++|<(?!/?\1[\s>]))*+</\1>")
_NAMESPACE = re.compile(r"""\s(xmlns:[\w.-]+|xmlns|xml:base)\s*=\s*("[^"]{0,300}"|'[^']{0,300}')""")
_HEADERS = {"content-type": "application/xml; charset=utf-8"}


def read_feed(content: Content) -> Iterator[Found]:
    document, settings = content.text("the feed", "max_feed_bytes"), content.settings
    root = ROOT.search(document)
    if not root:
        raise Refusal("malformed", "not an RSS or Atom feed: it has no <rss>, <feed> or <rdf:RDF> element")
    body = repair(document, root.start(), settings)
    is_atom = root[1].lower().endswith("feed")
    tag = root[1][:-4] + "entry" if is_atom else "item"
    declared = dict(_NAMESPACE.findall(body[:5000].partition(f"<{tag}")[0]))
    # Not left to feedparser, which would resolve ids against it too.
    base = _resolve(content.url, declared.pop("xml:base", "")[1:-1]) or None
    attributes = "".join(f" {name}={value}" for name, value in declared.items())
    opening, closing = f"<{root[1]}{attributes}>", f"</{root[1]}>"
    if root[1].lower() == "rss":
        opening, closing = f"{opening}<channel>", f"</channel>{closing}"
    is_whole = root[0].endswith("/>") or re.search(rf"</{root[1]}\s*>", body, re.IGNORECASE)
    number = 0
    for markup, is_closed in split_entries(body, tag):
        if not is_closed and not is_whole:
            break
        number += 1
        place = f"{content.location}, entry {number}"
        if is_larger(markup, settings.max_article_bytes):
            yield over_limit("the entry", "max_article_bytes", settings).of(_names(markup, place))
        elif is_too_deep(markup, settings.max_nesting):
            yield over_limit("the nesting", "max_nesting", settings).of(_names(markup, place))
        else:
            markup = _CAPTION.sub("", _PICTURE.sub("", markup))
            yield _read_entry(opening + markup + closing, place, base)
    if not is_whole:
        reason = f"the feed breaks off, so entries after number {number} may be missing"
        yield Refusal("malformed", reason).at(content.location, whole_source=not number)
    elif not number and is_too_deep(body, settings.max_nesting):
        raise over_limit("the nesting", "max_nesting", settings)


def _names(markup: str, place: str) -> Draft:
    """Enough to know an entry by, without parsing it."""
    title, link = (re.search(rf"<{name}>([^<]{{1,1000}})<", markup) for name in ("title", "link"))
    return Draft(
        location=place, title=title and title_text(title[1]), url=link and one_line(html.unescape(link[1]))
    )


def _read_entry(feed: str, place: str, base: str | None) -> Found:
    import feedparser

    try:
        # As a stream: feedparser would take other values for a file name or a URL.
        entry = feedparser.parse(
            io.BytesIO(feed.encode()),
            response_headers=_HEADERS,
            sanitize_html=False,
            resolve_relative_uris=False,
        ).entries[0]
    except Exception as error:  # on odd markup it raises errors of every kind
        reason = (
            f"the entry's markup cannot be parsed ({type(error).__name__}); check it with a feed validator"
        )
        return Refusal("malformed", reason).of(_names(feed, place))
    fields = dict(entry)  # without feedparser's aliases, some of which warn
    # Feeds disagree on which field holds the story, so the longest is taken.
    description = _prose(
        fields.get("summary_detail") or {"value": "" if "content" in fields else fields.get("summary")}
    )
    prose = max([*map(_prose, fields.get("content", [])), description], key=lambda one: count_words(one.text))
    is_short = prose.text == description.text and count_words(prose.text) < TEASER_WORDS
    return Draft(
        location=place,
        text=prose.text,
        id=one_line(_string(fields, "id")),
        url=_link(fields, base),
        title=title_text((_string(fields, "title") or "")[:10_000]),
        date=one_line(_string(fields, "published", "created", "updated")),
        teaser=prose.cut_short or is_short,
    )


def _string(fields: Mapping[str, Any], *names: str) -> str | None:
    return next((fields[name] for name in names if isinstance(fields.get(name), str) and fields[name]), None)


def _link(fields: Mapping[str, Any], base: str | None) -> str | None:
    link = one_line(_string(fields, "feedburner_origlink", "link"))
    if link and link == fields.get("id") and "/" not in link:  # feedparser takes any id for a link
        return None
    return link and _resolve(base, link)


def _resolve(base: str | None, link: str) -> str:
    with suppress(ValueError):
        return urljoin(base, link) if base else link
    return link


def _prose(field: Mapping[str, Any]) -> Prose:
    kind, value = field.get("type") or "text/html", _string(field, "value") or ""
    if kind == "text/plain":
        return field_prose(re.sub(r"\n[ \t]+", "\n", value))  # the indents are the XML's own
    return html_prose(value if kind.startswith("text/") or kind.endswith("xml") else "")
