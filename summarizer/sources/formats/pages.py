"""Web pages, and plain text."""

import re
import warnings
from collections.abc import Iterator
from itertools import dropwhile
from typing import Any

from summarizer.sources.content import Content
from summarizer.sources.drafts import Draft, Refusal, over_limit
from summarizer.sources.markup import Paragraph, ends_sentence, html_prose, title_text, without_furniture
from summarizer.sources.text import one_line, plain_text, storable

_BLOCKS = {"p", "head", "item", "list", "quote", "lb", "row", "table", "div"}  # in trafilatura's tree
_DATE_META = ("article:published_time", "datepublished", "dc.date.issued", "pubdate", "date")
_LINKED_DATA_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')
_PLACEHOLDER = re.compile(
    r"Loading\b.{0,40}(?:\.\.\.|…)|(?:Share|Follow|Subscribe|Sign up)\b.{0,60}"
    r"|.{0,80}All rights reserved\b.{0,200}",
    re.I,
)
_PROSE_WORDS = 20  # a paragraph this long is prose, however it ends


def read_text(content: Content) -> Iterator[Draft]:
    yield Draft(location=content.location, text=plain_text(content.text("the text", "max_article_bytes")))


def read_page(content: Content) -> Iterator[Draft]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")  # about its downloader, which is not used
        import trafilatura

    markup = storable(content.text("the page", "max_article_bytes"))
    if not re.search(r"<(?:html|body|head|!doctype)\b", markup, re.IGNORECASE):  # a fragment is all article
        yield Draft(location=content.location, text=html_prose(markup).text)
        return
    tree = _parse(markup)
    if sum(1 for _ in tree.iter()) > content.settings.max_page_elements:
        raise over_limit("the page", "max_page_elements", content.settings)
    date = _published(tree, markup)
    page: Any = trafilatura.bare_extraction(
        tree,
        with_metadata=True,
        include_comments=False,
        date_extraction_params={"extensive_search": False, "original_date": True},  # or it takes any year
    )
    if page is None:
        yield Draft(location=content.location, title=title_text(tree.findtext(".//title")))
        return
    title = title_text(page.title)
    yield Draft(
        location=content.location,
        text="\n\n".join(_story(page.body, title)),
        url=one_line(page.url) or content.url,
        title=title,
        date=date or page.date,
    )


def _parse(markup: str) -> Any:
    from lxml import etree, html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True)
    tree = etree.fromstring(markup.encode(), parser)
    if any("depth" in error.message for error in parser.error_log):  # libxml2 has dropped the rest
        raise Refusal("too_large", "the page is nested over 256 levels deep; save its text")
    if tree is None:
        raise Refusal("empty", "the page is blank")
    return tree


def _published(tree: Any, markup: str) -> str | None:
    """With its time and zone, which trafilatura leaves out."""
    named = {
        (meta.get("property") or meta.get("itemprop") or meta.get("name") or "").lower(): meta.get("content")
        for meta in tree.iter("meta")
    }
    dates = [*_LINKED_DATA_DATE.findall(markup)[:1], *(named.get(name) or "" for name in _DATE_META)]
    return next((date for date in dates if re.match(r"\d{4}-\d\d-\d\d", date)), None)


def _story(body: Any, title: str | None) -> list[str]:
    """From the first sentence to the last, so without the headline, byline, date and buttons."""
    paragraphs = [found.text for found in without_furniture(map(Paragraph, _paragraphs(body)))]
    if len(paragraphs) > 1:
        paragraphs = [text for n, text in enumerate(paragraphs) if n > 5 or text != title]

    def is_furniture(text: str) -> bool:
        words = len(text.split(maxsplit=_PROSE_WORDS))
        is_byline = words < 8 and re.match(r"By [A-Z]\w+ [A-Z]|(?:Published|Updated|Posted)\b.*\d", text)
        return bool(is_byline) or not (words > _PROSE_WORDS or ends_sentence(text) or text.endswith(":"))

    story = list(dropwhile(is_furniture, paragraphs))
    items = {one_line(plain_text("".join(item.itertext()))) for item in body.iter("item")}
    while len(story) > 1 and (
        _PLACEHOLDER.fullmatch(story[-1]) or (is_furniture(story[-1]) and story[-1] not in items)
    ):
        story.pop()
    return story or paragraphs


def _paragraphs(body: Any) -> Iterator[str]:
    from lxml import etree

    parts: list[str] = []
    for event, element in etree.iterwalk(body, events=("start", "end")):
        if element.tag in _BLOCKS or element is body:
            if text := one_line(plain_text("".join(parts))):
                yield text
            parts = []
        parts.append(
            " " * (element.tag == "cell") + ((element.text if event == "start" else element.tail) or "")
        )
