"""OPML files and plain lists: each feed in them is a source of its own, with settings of its own."""

import dataclasses
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from compressor.errors import SettingError, check_choice
from summarizer.rates import load_rates
from summarizer.sources.content import Content
from summarizer.sources.drafts import Refusal, over_limit
from summarizer.sources.files import find_files, is_glob
from summarizer.sources.formats import format_of
from summarizer.sources.formats.xml_repair import is_too_deep, repair
from summarizer.sources.markup import decode_entities
from summarizer.sources.names import hide_passwords_in_text, is_url, source_name, source_path
from summarizer.sources.settings import SourceSettings

PER_FEED = (
    *("rates", "rate", "fetch_pages", "allow_private_links", "encoding", "text_field", "date_order"),
    *("timezone", "language_check", "transfer_timeout", "user_agent"),
)
_FROM_THE_WEB = ("rate", "fetch_pages")  # all that a stranger's list may set
_SWITCH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}
_PAIR = re.compile(r"""(?<!\S)([A-Za-z][\w:.-]*+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_FILE_NAME = re.compile(
    r"\S*[\w*?\]]\.(?:rss|atom|rdf|xml|jsonl?|ndjson|[ct]sv|html?|txt|opml|gz)|[.~]*/[\w./*-]+"
)


@dataclass(frozen=True)
class Source:
    location: str = dataclasses.field(repr=False)  # a path, or a URL with any password
    settings: SourceSettings = dataclasses.field(default_factory=SourceSettings)
    rates: str | None = None
    rate: float | None = None
    is_feed: bool = False  # an OPML file says so, and then a web page in its place is a fault
    trusted: bool = True  # the user named it, so it may be at a private address
    fault: Refusal | None = None  # it is a list, or a line of one, that cannot be used

    @property
    def name(self) -> str:
        return source_name(self.location)


def list_sources(locations: Iterable[str], settings: SourceSettings) -> list[Source]:
    """Each source once, with the lists on disk replaced by what they list. Raises for a bad setting."""
    found: dict[str, Source] = {}
    opened: set[str] = set()
    for location in locations:
        for source in _expand(Source(location, settings), opened):
            found.setdefault(source.name, source)
    return list(found.values())


def _expand(source: Source, opened: set[str]) -> Iterator[Source]:
    if is_url(source.location) or source.fault:
        yield source
        return
    lists: list[Path] = []
    for path, _ in find_files(source_path(source.location)):
        if not _is_list_file(path, source.settings):
            lists = []
            break
        lists.append(path)
    if not lists:
        yield source
    for path in lists:
        if (real_path := os.path.realpath(path)) in opened:  # lists may name each other
            continue
        opened.add(real_path)
        try:
            listed = list(read_list(Content.of_file(path, source.settings), source))
        except Refusal as refusal:
            listed = [dataclasses.replace(source, location=str(path), fault=refusal)]
        for inner in listed:
            yield from _expand(inner, opened)


def _is_list_file(path: Path, settings: SourceSettings) -> bool:
    try:
        return path.is_file() and is_list(Content.of_file(path, settings))
    except (OSError, Refusal):  # it is read as a source, which reports the fault
        return False


def is_list(content: Content) -> bool:
    """OPML, or text in which most lines are a URL or name a file."""
    kind = format_of(content)
    if kind != "text":
        return kind == "opml"
    lines = [location for _, location, _ in _lines(content.head)][:200]
    folder = Path(content.location).parent
    named = [
        is_url(line) and not re.search(r"\s", line)
        if "://" in line or content.url
        else _names_files(line, folder)
        for line in lines
    ]
    return 2 * sum(named) > len(lines)


def _names_files(line: str, folder: Path) -> bool:
    if len(line) > 1000 or not line.strip(".*? "):
        return False
    path = _within(folder, line)
    return bool(_FILE_NAME.fullmatch(line)) or os.path.lexists(path) or (is_glob(path) and "/*" in line)


def _within(folder: Path, location: str) -> Path:
    return folder / os.path.expanduser(location)  # noqa: PTH111 (never raises)


def read_list(content: Content, parent: Source) -> Iterator[Source]:
    text = content.text("the list", "max_feed_bytes")
    is_opml = format_of(content) == "opml"
    folder, count = Path(content.location).parent, 0
    for place, location, options in _outlines(text, content.settings) if is_opml else _lines(text):
        count += 1
        place = f"{content.location}, {place}"
        location = re.sub(
            r"^feed:(?://|(?=http))", lambda found: "http://" * found[0].endswith("/"), location
        )
        source = dataclasses.replace(parent, location=location, is_feed=is_opml, trusted=not content.url)
        if content.url:
            options = {name: value for name, value in options.items() if name in _FROM_THE_WEB}
            if not re.match(r"https?://", location, re.IGNORECASE):
                raise Refusal(
                    "malformed", f"{place} is not an http(s) URL, as all in a list on the web must be"
                )
        elif "://" in location and not is_url(location):
            fault = Refusal("malformed", "the line must begin with its URL; put any note after a #")
            source = dataclasses.replace(source, location=place, fault=fault)
        elif not is_url(location):
            source = dataclasses.replace(source, location=str(_within(folder, location)))
        try:
            yield _with_options(source, options, folder)
        except SettingError as error:
            raise SettingError(f"{place}: {hide_passwords_in_text(str(error))}") from None
    if is_opml and not re.search(r"</opml\s*>", text, re.IGNORECASE):
        fault = Refusal("malformed", f"the list breaks off, so feeds after number {count} may be missing")
        if content.url:
            raise fault
        yield dataclasses.replace(parent, location=content.location, fault=fault)
    elif not count:
        raise Refusal("empty", "the list has no <outline> with an xmlUrl")


def _lines(text: str) -> Iterator[tuple[str, str, dict[str, str]]]:
    for number, line in enumerate(text.split("\n"), 1):
        line = re.split(r"(?:^|\s)#", line.lstrip("\ufeff")[:10_000], maxsplit=1)[0].strip()
        if line:
            first = next((pair.start() for pair in _PAIR.finditer(line) if pair.start()), len(line))
            if _PAIR.sub("", line[first:]).strip():  # no settings after all
                first = len(line)
            yield f"line {number}", line[:first].strip().strip("\"'"), _pairs(line[first:])


def _outlines(text: str, settings: SourceSettings) -> Iterator[tuple[str, str, dict[str, str]]]:
    """A group's settings hold for the feeds in it."""
    root = re.search(r"<opml", text, re.IGNORECASE)
    start = root.start() if root else 0
    # Titles may hold ">", which would end the tag.
    body = re.sub(
        r'=\s*"[^"\n]*"', lambda found: found[0].replace("<", "&lt;").replace(">", "&gt;"), text[start:]
    )
    body = repair(text[:start] + body, start, settings)
    if is_too_deep(re.sub(r"<outline[^<>]*xmlUrl[^<>]*>", "", body), settings.max_nesting):
        raise over_limit("the nesting", "max_nesting", settings)
    groups: list[dict[str, str]] = [{}]
    number = 0
    for closes, rest in re.findall(r"<(/?)outline\b([^<>]*)>", body, re.IGNORECASE):
        if closes:
            groups = groups[:-1] or [{}]
            continue
        attributes = {name: decode_entities(value) for name, value in _pairs(rest).items()}
        options = groups[-1] | {name: value for name, value in attributes.items() if name in PER_FEED}
        location = attributes.get("xmlurl") or (
            attributes.get("type") in ("include", "rss") and attributes.get("url")
        )
        if location and location.strip():
            number += 1
            yield f"feed {number}", location.strip(), options
        if not rest.endswith("/"):
            groups.append(options)


def _pairs(text: str) -> dict[str, str]:
    return {_setting_name(pair[1]): pair[2] or pair[3] or pair[4] or "" for pair in _PAIR.finditer(text)}


def _setting_name(written: str) -> str:
    """fetch_pages may be written fetch-pages, or fetchPages as is usual in OPML."""
    folded = re.sub(r"[-_]", "", written.rpartition(":")[2]).lower()
    return next((name for name in PER_FEED if name.replace("_", "") == folded), written.lower())


def _with_options(source: Source, options: dict[str, str], folder: Path) -> Source:
    values: dict[str, Any] = {}
    for name, value in options.items():
        check_choice("a feed's setting", name, PER_FEED)
        if name in ("rate", "transfer_timeout"):
            try:
                values[name] = float(value)
            except ValueError:
                raise SettingError(f"{name} is {value!r}; give a number") from None
        elif isinstance(getattr(source.settings, name, None), bool):
            check_choice(name, value.lower(), _SWITCH)
            values[name] = _SWITCH[value.lower()]
        else:
            values[name] = value
    if "rates" in values or "rate" in values:
        rates, rate = values.pop("rates", None), values.pop("rate", None)
        if rates and os.path.isfile(path := _within(folder, rates)):  # noqa: PTH113 (never raises)
            rates = str(source_path(str(path)))
        load_rates("paper" if rates is None else rates, rate)
        source = dataclasses.replace(source, rates=rates, rate=rate)
    return dataclasses.replace(source, settings=dataclasses.replace(source.settings, **values))
