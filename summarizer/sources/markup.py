"""From HTML to paragraphs of plain text, without what a publisher puts around and between them."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from html.entities import html5

from summarizer.sources.text import has_words, one_line, plain_text, storable

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {
    *("p", "div", "br", "hr", "ul", "ol", "dl", "li", "dd", "dt", "tr", "table", "blockquote", "pre"),
    *("section", "article", "header", "footer", "main", "center", "address", "details", "summary", "body"),
}
_INLINE = {"a", "b", "i", "u", "em", "strong", "span", "font", "img", "sup", "sub", "small", "code", "cite"}
_NOT_PROSE = {
    *("script", "style", "title", "figcaption", "noscript", "iframe", "object", "video", "audio", "svg"),
    *("nav", "aside", "button", "select", "template", "figure"),
}
_NOT_PROSE_CLASS = re.compile(
    r"(?:^|\s)(?:feedflare|sharedaddy|(?:[\w-]{0,30}[-_])?(?:pull-?quote|caption)(?:-text)?|more-link"
    r"|module-crunchbase|screen-reader-text|(?:jp-)?related(?:-?(?:posts|links|articles|stories))?|advertisement)(?:\s|$)",
    re.IGNORECASE,
)
_ATTRIBUTES = r"(?:\s[^<>=]{0,200}=[^<>]*|\s*/?)"
_NAMES = "|".join(_BLOCKS | _INLINE | _NOT_PROSE)
_KNOWN_TAG = re.compile(rf"</?(?:{_NAMES}){_ATTRIBUTES}>", re.IGNORECASE)
_ESCAPED_TAG = re.compile(rf"&lt;(?:/(?:{_NAMES})|br ?/?)&gt;", re.IGNORECASE)
_PARAGRAPH_TAG = re.compile(r"<(?:p|div|li)[\s>]", re.IGNORECASE)
_STRAY_BRACKET = re.compile(r"<(?![!?]|/?[A-Za-z][\w:-]*+(?:/?>|\s[^<>]*+>|\s[^<>=]*+=\s*[\"']))")
_TAG_AS_A_WORD = re.compile(
    rf"(?<=\w[ \xa0])<(?:({'|'.join(_NOT_PROSE)})>|!--)(?=[ \xa0,.;:])", re.IGNORECASE
)
_CLOSING = re.compile(r"</(\w+)|-->")
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z][A-Za-z\d]{1,30};)")

_MORE = r"(?:(?:continue|keep) reading|read (?:more|on|the (?:rest|(?:full|whole|entire) \w+))|full story)"
_MORE_LINK = re.compile(rf"\W*(?:{_MORE}\b|more\W*$)", re.IGNORECASE)
_MORE_PARAGRAPH = re.compile(rf"\W*{_MORE}(?: here| the main story)?\W*", re.IGNORECASE)
_MORE_AT_END = re.compile(r"(?<=[.!?…\]”\"]) (?:Continue [Rr]eading|Read [Mm]ore) ?(?:\.\.\.|…|»|→|>>)?\Z")
_MARK_OF_CUT = re.compile(r"[\[(](?:\.\.\.|…|\+\d+ chars)[\])]\Z")
_TEASER_CHARACTERS = 1000  # a longer text may well end in an ellipsis of its own
_POINTER = re.compile(
    r"(?:related(?: \w+)?|(?:read|see) (?:also|more|next)|(?:more|also|previously) (?:from|on) [^:]{1,40}):",
    re.IGNORECASE,
)
_FOOTER = re.compile(r"The post .{1,300} (?:appeared first|first appeared) on .{1,100}|Advertisement")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]]*\Z")


@dataclass(frozen=True)
class Prose:
    text: str
    cut_short: bool  # it ends in an ellipsis or a link to the rest


@dataclass(frozen=True)
class Paragraph:
    text: str
    is_link: bool = False  # all of it
    is_heading: bool = False
    leads_on: bool = False  # a link to the rest of the article ended it, and is removed


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-10:]) is not None


def _is_cut_short(text: str) -> bool:
    trails_off = len(text) < _TEASER_CHARACTERS and text.endswith(("...", "…"))
    return trails_off or _MARK_OF_CUT.search(text[-30:]) is not None


def decode_entities(text: str) -> str:
    """Only whole ones, or `?page=1&copy=2` would get a copyright sign. Also if escaped once too often."""

    def decode(found: re.Match[str]) -> str:
        if found[1].startswith("#") or found[1] in html5:
            return html.unescape("&" + found[1])
        return found[0].replace("&amp;", "&")

    return _ENTITY.sub(decode, text)


def field_prose(value: str) -> Prose:
    """A field that may hold plain text or HTML. Plain text keeps its layout."""
    if _KNOWN_TAG.search(_with_mentions_escaped(value)) or _ESCAPED_TAG.search(value):
        return html_prose(value)
    text = plain_text(decode_entities(value))
    return Prose(text, _is_cut_short(text))


def _with_mentions_escaped(markup: str) -> str:
    """A tag in mid-sentence that nothing closes ("a stray <script> tag") would hide all that follows."""
    if not _TAG_AS_A_WORD.search(markup):
        return markup
    closed = {name.lower() for name in _CLOSING.findall(markup)}  # a comment's name is empty
    return _TAG_AS_A_WORD.sub(
        lambda found: found[0] if (found[1] or "").lower() in closed else html.escape(found[0]), markup
    )


def title_text(value: str | None) -> str | None:
    value = decode_entities(value or "")
    if "</" in value or "<br" in value:  # a lone tag is what the title is about
        value = " ".join(paragraph.text for paragraph in _paragraphs(value))
    return one_line(plain_text(value))


def html_prose(markup: str) -> Prose:
    if _ESCAPED_TAG.search(markup) and not _KNOWN_TAG.search(markup):
        markup = decode_entities(markup)
    if not _PARAGRAPH_TAG.search(markup):  # blank lines are all the paragraphs that it has
        markup = re.sub(r"\n(?:[^\S\n]*+\n)++", "\n<br>", markup)
    paragraphs = _paragraphs(markup)
    text = "\n\n".join(paragraph.text for paragraph in without_furniture(paragraphs))
    end = [paragraph for paragraph in paragraphs[-2:] if not _FOOTER.fullmatch(paragraph.text)][-1:]
    leads_on = any(last.leads_on or _MORE_PARAGRAPH.fullmatch(last.text) for last in end)
    return Prose(text, leads_on or _is_cut_short(text))


def without_furniture(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """Leaves out pointers to other pages, and the lines that a publishing system adds."""
    for paragraph in paragraphs:
        text = paragraph.text
        is_pointer = _POINTER.match(text) and len(text) < 250
        is_bare_link = paragraph.is_link and not paragraph.is_heading and not ends_sentence(text)
        is_added = _MORE_PARAGRAPH.fullmatch(text) or _FOOTER.fullmatch(text)
        if has_words(text) and not (is_pointer or is_bare_link or is_added):
            yield paragraph


def _paragraphs(markup: str) -> list[Paragraph]:
    from lxml import etree

    # Events, not a tree: libxml2 would cut a deep tree short, and Python's own parser is quadratic.
    collector = _Collector()
    parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True, no_network=True)
    markup = _with_mentions_escaped(storable(markup).replace("<![CDATA[", "").replace("]]>", ""))
    markup = _STRAY_BRACKET.sub("&lt;", markup)
    etree.fromstring(f"<body>{markup}".encode(), parser)
    return collector.paragraphs


class _Collector:
    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self._parts: list[tuple[str, bool]] = []  # each with whether it is in a link
        self._skipped_depth = self._links = self._headings = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        classes = attributes.get("class", "")
        if tag in _BLOCKS or tag in ("figure", "aside"):
            self._end_paragraph()
        if self._skipped_depth or tag in _NOT_PROSE or _NOT_PROSE_CLASS.search(classes):
            if not self._skipped_depth and "more-link" in classes:
                self._parts.append(("Read more", True))
            self._skipped_depth += 1
            return
        self._links += tag == "a"
        self._headings += tag in _HEADINGS

    def end(self, tag: str) -> None:
        if self._skipped_depth:
            self._skipped_depth -= 1
            return
        if tag in _BLOCKS:
            self._end_paragraph()
        elif tag in ("td", "th"):
            self.data(" ")
        self._links -= tag == "a"
        self._headings -= tag in _HEADINGS

    def data(self, text: str) -> None:
        if not self._skipped_depth:
            self._parts.append((text, self._links > 0))

    def close(self) -> None:
        self._end_paragraph()

    def _end_paragraph(self) -> None:
        parts, self._parts = self._parts, []
        if not parts:
            return
        last_own = max(
            (n for n, (text, linked) in enumerate(parts) if not linked and has_words(text)), default=-1
        )
        link = next((n for n in range(last_own + 1, len(parts)) if parts[n][1]), len(parts))
        before, closing = ("".join(text for text, _ in some) for some in (parts[:link], parts[link:]))
        is_set_apart = last_own < 0 or not before.rstrip()[-1].isalpha() or closing.lstrip()[:1].isupper()
        leads_on = is_set_apart and len(closing) < 300 and _MORE_LINK.match(closing) is not None
        text = one_line(plain_text(decode_entities(before if leads_on else before + closing))) or ""
        text, cuts = _MORE_AT_END.subn("", text)
        if text or leads_on:
            self.paragraphs.append(Paragraph(text, last_own < 0, self._headings > 0, leads_on or cuts > 0))
