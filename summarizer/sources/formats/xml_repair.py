"""Making a feed's XML safe to parse, and cutting it into entries so that a fault in one stays there."""

import html
import re
from collections.abc import Iterator
from functools import cache

from summarizer.sources.drafts import over_limit
from summarizer.sources.markup import decode_entities
from summarizer.sources.settings import SourceSettings
from summarizer.sources.text import storable

_DECLARATION = re.compile(r"""<!ENTITY\s+([\w.:-]+)\s+(?:"([^"]*)"|'([^']*)'|(?:SYSTEM|PUBLIC)\b)""")
_REFERENCE = re.compile(r"&([\w.:-]{1,100});")
_OPAQUE = re.compile(r"<!\[CDATA\[|<!--")
_ENTRY_BOUNDARY = re.compile(r"</(item|entry)>\s*<\1[\s>]")
_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(?:#?\w{1,31};)?")
_STRAY_BRACKET = re.compile(r"<(?!/?[^\W\d][\w:.-]*+(?:\s[^<>]*+|/)?>)")
_TAG = re.compile(r"<(/?)([\w:.-]++)([^<>]*+)>")
_OFTEN_UNCLOSED = {"p", "br", "hr", "img", "li", "td", "tr", "meta", "input", "source"}


def repair(document: str, body_start: int, settings: SourceSettings) -> str:
    """The body, in which every "<" begins a tag and every "&" one of XML's own five entities."""
    body = _expand_entities(document[:body_start], document[body_start:], settings)
    return "".join(_repaired_parts(storable(body)))


def _expand_entities(prolog: str, body: str, settings: SourceSettings) -> str:
    """Sizes are added up before anything is built. An external entity is never loaded, and is empty."""
    entities = {found[1]: found[2] or found[3] or "" for found in _DECLARATION.finditer(prolog)}
    if not entities:
        return body

    @cache
    def size(name: str) -> int:
        value = entities.get(name, "")
        return min(len(value) + sum(map(size, _REFERENCE.findall(value))), settings.max_entity_bytes + 1)

    def expand(found: re.Match[str]) -> str:
        return _REFERENCE.sub(expand, entities[found[1]]) if found[1] in entities else found[0]

    try:
        if sum(size(found[1]) for found in _REFERENCE.finditer(body)) <= settings.max_entity_bytes:
            return _REFERENCE.sub(expand, body)
    except RecursionError:  # an entity that holds itself is endless
        pass
    raise over_limit("the expansion of XML entities", "max_entity_bytes", settings)


def _repaired_parts(body: str) -> Iterator[str]:
    position = 0
    last_ends = {"]]>": body.rfind("]]>"), "-->": body.rfind("-->")}
    while opening := _OPAQUE.search(body, position):
        yield _repaired_markup(body[position : opening.start()])
        position = opening.end()
        closing = "-->" if opening[0] == "<!--" else "]]>"
        if last_ends[closing] < position:  # never closed
            continue
        # One that is still open where another begins, in a later entry, was never closed either.
        following = body.find(opening[0], position)
        reach = len(body) if following < 0 else following
        end = body.find(closing, position, reach)
        if end < 0 and _ENTRY_BOUNDARY.search(body, position, reach):
            continue
        end = body.find(closing, position) if end < 0 else end
        if closing == "]]>":
            yield html.escape(body[position:end], quote=False)
        position = end + len(closing)
    yield _repaired_markup(body[position:])


def _repaired_markup(markup: str) -> str:
    markup = _AMPERSAND.sub(lambda found: html.escape(storable(decode_entities(found[0]))), markup)
    return _STRAY_BRACKET.sub("&lt;", markup)


def split_entries(body: str, tag: str) -> Iterator[tuple[str, bool]]:
    """Each entry of a repaired body, and whether it has its end tag."""
    start = None
    for found in re.finditer(rf"<(/?){re.escape(tag)}(?:\s[^<>]*+|/)?>", body, re.IGNORECASE):
        if found[1]:
            if start is not None:
                yield body[start : found.end()], True
            start = None
            continue
        if start is not None:
            yield body[start : found.start()] + f"</{tag}>", True  # the next entry shows where it ends
        start = None if found[0].endswith("/>") else found.start()
        if start is None:
            yield found[0], True
    if start is not None:
        yield body[start:], False


def is_too_deep(markup: str, limit: int) -> bool:
    depth = 0
    for closes, name, rest in (found.groups() for found in _TAG.finditer(markup)):
        if not rest.endswith("/") and name.lower() not in _OFTEN_UNCLOSED:
            depth = max(depth - 1, 0) if closes else depth + 1
            if depth > limit:
                return True
    return False
