"""JSON Lines, JSON and JSON Feed."""

import json
import re
from collections.abc import Iterator
from typing import Any

from summarizer.sources.content import Content
from summarizer.sources.drafts import Found, Refusal, over_limit
from summarizer.sources.formats.fields import KNOWN_NAMES, Number, field_key, read_record, text_names
from summarizer.sources.settings import SourceSettings

_DECODER = json.JSONDecoder(
    strict=False, parse_int=Number, parse_float=Number, parse_constant=lambda name: None
)
_LISTS = (
    *("items", "articles", "entries", "stories", "posts", "news", "results", "records", "docs", "data"),
    *("documents", "rows", "hits", "response", "feed"),
)
_GAP = re.compile(r"[\s,\0\ufeff]*")
_GAP_AND_REMARKS = re.compile(r"(?:[\s,\0\ufeff]++|(?://|#|```).*+)*+")
_RECORD_LIST = re.compile(r"\[(?=\s*\{)")
_NAMED_RECORD_LIST = re.compile(rf'"(?:{"|".join(_LISTS)})"\s*:\s*\[(?=\s*\{{)', re.IGNORECASE)
_NEXT_RECORD = re.compile(r'\}\s*+,?\s*+(?=\{\s*")|\n(?=\{)')
_MOST_FAULTS = 200  # each costs a pass over the text, to count its line


def read_json_lines(content: Content) -> Iterator[Found]:
    for number, line in enumerate(content.lines(), 1):
        place = f"{content.location}, line {number}"
        if isinstance(line, Refusal):
            yield line.at(place)
        elif not _GAP.fullmatch(line):
            yield from _read_line(line.strip().strip("\0\x1e"), place, content.settings)


def _read_line(line: str, place: str, settings: SourceSettings) -> Iterator[Found]:
    position = 0
    while position < len(line):  # files that were joined may share a line
        try:
            value, end = _DECODER.raw_decode(line, position)
        except (json.JSONDecodeError, RecursionError) as error:
            if position == 0 and _NAMED_RECORD_LIST.search(line[:2000]) and not _has_text(line, settings):
                yield from _salvage(line, 0, place, settings)
            else:
                yield _refusal(error, settings, with_line=False).at(place)
            return
        yield from _read_value(value, place, settings)
        position = _skip_gap(line, end)


def _has_text(line: str, settings: SourceSettings) -> bool:
    names = re.findall(r'"([^"]{1,40})"\s*:', line[:2000].partition("[")[0])
    return not (text_names(settings) - {"description"}).isdisjoint(map(field_key, names))


def read_json(content: Content) -> Iterator[Found]:
    """One value, or several in a row as `jq` prints them."""
    text = content.text("the JSON file", "max_feed_bytes")
    position, line, counted = _skip_gap(text, 0), 1, 0
    while position < len(text):
        line, counted = line + text.count("\n", counted, position), position
        place = content.location if line == 1 else f"{content.location}, line {line}"
        try:
            value, end = _DECODER.raw_decode(text, position)
        except (json.JSONDecodeError, RecursionError):
            yield from _salvage(text, position, place, content.settings)
            return
        yield from _read_value(value, place, content.settings)
        position = _skip_gap(text, end)


def _salvage(text: str, position: int, place: str, settings: SourceSettings) -> Iterator[Found]:
    """The records of a document that is not valid as a whole, one at a time."""
    start = _RECORD_LIST.match(text, position) or _NAMED_RECORD_LIST.search(text, position)
    position = _skip_gap(text, start.end()) if start else position
    number = faults = 0
    while position < len(text) and text[position] != "]":
        number += 1
        try:
            value, position = _DECODER.raw_decode(text, position)
            yield _read_item(value, f"{place}, item {number}", settings)
        except (json.JSONDecodeError, RecursionError) as error:
            faults += 1
            following = _NEXT_RECORD.search(text, position + 1)
            refusal = _refusal(error, settings, with_line=True)
            if following and faults == _MOST_FAULTS:
                refusal, following = Refusal("malformed", f"{refusal}; nothing after it is read"), None
            if not following:
                yield refusal.at(
                    place if number == 1 else f"{place}, item {number}", whole_source=number == 1
                )
                return
            yield refusal.at(f"{place}, item {number}")
            position = following.end()
        position = _skip_gap(text, position)
    if start and position == len(text):
        yield Refusal("malformed", f"the JSON breaks off, so items after number {number} may be missing").at(
            place
        )
    elif _NEXT_RECORD.search(text, position) or not number:
        yield Refusal("malformed", f"not JSON after item {number}, so the rest is not read").at(place)


def _skip_gap(text: str, position: int) -> int:
    gap = _GAP_AND_REMARKS.match(text, position)
    return gap.end() if gap else position


def _refusal(error: Exception, settings: SourceSettings, *, with_line: bool) -> Refusal:
    if not isinstance(error, json.JSONDecodeError):
        return over_limit("the nesting", "max_nesting", settings)
    if with_line:
        return Refusal("malformed", f"not JSON: {error.msg} (line {error.lineno}, column {error.colno})")
    return Refusal("malformed", f"not JSON: {error.msg} (column {error.colno}); put one object on each line")


def _read_value(value: Any, place: str, settings: SourceSettings) -> Iterator[Found]:
    items = _items(value, settings)
    if items is None:
        yield _read_item(value, place, settings)
        return
    is_feed = isinstance(value, dict) and "jsonfeed.org" in str(value.get("version"))
    for number, item in enumerate(items, 1):
        if type(item) is str:
            item = {settings.text_field or "text": item}
        elif is_feed and isinstance(item, dict):
            item = {"content_text": ""} | item  # an entry may be just a title, as in any feed
        yield _read_item(item, f"{place}, item {number}", settings)


def _items(value: Any, settings: SourceSettings, depth: int = 0) -> list[Any] | None:
    """The records in a list, in an envelope such as {"articles": [...]}, or under their ids."""
    if isinstance(value, list):
        return (
            value if not value or any(isinstance(item, dict) or type(item) is str for item in value) else None
        )
    if not isinstance(value, dict) or depth > 3:
        return None
    fields = {field_key(name): item for name, item in value.items()}
    names = text_names(settings)
    if any(not isinstance(fields[name], dict) for name in (names - {"description", "summary"}) & set(fields)):
        return None
    for name in (*(name for name in _LISTS if name in fields), *fields):
        inner = fields[name]
        if isinstance(inner, list):
            if any(_is_record(item, names) for item in inner) or (
                name in _LISTS and not _is_record(value, names)
            ):
                return inner
            if name == "items" and all(isinstance(item, dict) for item in inner):  # a feed's, but bare
                return inner
        elif name in _LISTS and (items := _items(inner, settings, depth + 1)) is not None:
            return items
    if KNOWN_NAMES.isdisjoint(fields) and value and all(_is_record(item, names) for item in value.values()):
        return [item if "id" in map(field_key, item) else {"id": key} | item for key, item in value.items()]
    return None


def _is_record(value: Any, names: frozenset[str]) -> bool:
    return isinstance(value, dict) and not names.isdisjoint(map(field_key, value))


def _read_item(item: Any, place: str, settings: SourceSettings) -> Found:
    if _is_too_deep(item, settings.max_nesting):
        return over_limit("the nesting", "max_nesting", settings).at(place)
    if not isinstance(item, dict):
        return Refusal("malformed", 'not a JSON object; write {"text": "..."}').at(place)
    return read_record(item, place, settings)


def _is_too_deep(value: Any, limit: int) -> bool:
    level = [value]
    for _ in range(limit + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return False
        level = [
            inner for item in containers for inner in (item.values() if isinstance(item, dict) else item)
        ]
    return True
