"""Downloading many sources at once, in a thread of its own, while the caller stores those that are in."""

import asyncio
import dataclasses
import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Self

from compressor.errors import SettingError
from compressor.syntax import count_words
from summarizer.sources.content import Content
from summarizer.sources.drafts import Draft, Found, Refusal
from summarizer.sources.files import find_files
from summarizer.sources.formats import format_of
from summarizer.sources.lists import Source, is_list, read_list
from summarizer.sources.local import date_reader, read_drafts, read_local
from summarizer.sources.names import is_url, source_path
from summarizer.sources.records import Entry, Rejection
from summarizer.sources.screening import screen
from summarizer.sources.settings import SourceSettings
from summarizer.sources.text import has_words
from summarizer.sources.web.addresses import host_of
from summarizer.sources.web.client import Client, Outage, Response
from summarizer.sources.web.robots import PageClient
from summarizer.sources.web.spool import Spool
from summarizer.sources.web.state import State, digest

_ACCEPT = "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"
_NOTICE_WORDS = 30  # a page with fewer is a notice, such as "back soon", and no article

Pages = dict[str, Response | Refusal | None]  # by an entry's digest; None if it was read on an earlier night

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Fetched:
    entries: Callable[[], Iterator[Entry]] = lambda: iter(())  # parses what was downloaded
    state: str | None = None
    listed: Sequence[Source] = ()


class Fetcher:
    def __init__(self, settings: SourceSettings) -> None:
        self._settings = settings

    def __enter__(self) -> Self:
        self._spool = Spool()
        self._parsing = ThreadPoolExecutor(1, "parsing")  # one feed at a time is in memory
        self._loop = asyncio.new_event_loop()
        self._loop.set_default_executor(ThreadPoolExecutor(self._settings.connections, "names"))
        self._thread = threading.Thread(target=self._loop.run_forever, name="fetching", daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._open(), self._loop).result()
        return self

    def __exit__(self, *fault: object) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._parsing.shutdown(cancel_futures=True)
        self._spool.close()

    def start(self, source: Source, state: str | None) -> "Future[Fetched]":
        fetch = self._fetch_url if is_url(source.location) else self._fetch_for_files
        return asyncio.run_coroutine_threadsafe(fetch(source, State.load(state, source.settings)), self._loop)

    async def _open(self) -> None:
        self._client = Client(self._settings, self._spool)
        self._page_client = PageClient(self._client, self._spool)

    async def _close(self) -> None:
        unfinished = asyncio.all_tasks() - {asyncio.current_task()}
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
        await self._client.close()

    async def _fetch_url(self, source: Source, old: State) -> Fetched:
        settings = source.settings
        try:
            response = await self._client.get(
                source.location,
                settings,
                trusted_host=host_of(source.location) if source.trusted else None,
                headers={"Accept": _ACCEPT, **old.conditions},
            )
            if response.status == 304 and old.conditions:
                return Fetched(state=old.dump(settings))
            content = partial(self._content, response, source.name, settings)
            inspect = partial(_inspect, content(), source, was_feed=old.is_feed)
            listed, is_feed = await self._loop.run_in_executor(self._parsing, inspect)
        except Refusal as refusal:
            failure = refusal.at(source.name, whole_source=True)
            return Fetched(lambda: iter([failure]))
        if listed:  # with no state, so that it is read again though it has not changed
            return Fetched(listed=listed)
        pages = await self._fetch_pages(lambda: read_drafts(content()), source, old) if is_feed else {}
        state = State(is_feed=is_feed, pages=_pages_read(pages))
        if not any(isinstance(page, Outage) for page in pages.values()):  # or a 304 would prevent another try
            etag, last_modified = response.headers.get("ETag"), response.headers.get("Last-Modified")
            state = dataclasses.replace(state, etag=etag, last_modified=last_modified)

        def entries() -> Iterator[Entry]:
            feed = content()
            return screen(self._with_pages(read_drafts(feed), pages, source), source, date_reader(feed))

        return Fetched(entries, state.dump(settings))

    async def _fetch_for_files(self, source: Source, old: State) -> Fetched:
        def drafts() -> Iterator[Found]:
            for path, error in find_files(source_path(source.location)):
                try:
                    if not error and path.is_file():
                        yield from read_drafts(Content.of_file(path, source.settings))
                except OSError:  # it is met again, and reported, when the entries are read
                    continue

        pages = await self._fetch_pages(drafts, source, old)
        entries = partial(read_local, source, amend=partial(self._with_pages, pages=pages, source=source))
        return Fetched(entries, State(pages=_pages_read(pages)).dump(source.settings))

    async def _fetch_pages(self, drafts: Callable[[], Iterable[Found]], source: Source, old: State) -> Pages:
        if not source.settings.fetch_pages:
            return {}

        def links() -> dict[str, str]:
            wanting = (found for found in drafts() if isinstance(found, Draft) and _wants_page(found))
            return {_entry_digest(draft): draft.url or "" for draft in wanting}

        async def fetch(url: str) -> Response | Refusal:
            try:
                return await self._page_client.get(url, source.settings)
            except Refusal as refusal:
                return refusal

        wanted, known = await self._loop.run_in_executor(self._parsing, links), set(old.pages)
        urls = list(dict.fromkeys(url for key, url in wanted.items() if key not in known))
        results = dict(zip(urls, await asyncio.gather(*map(fetch, urls)), strict=True))
        return {key: None if key in known else results[url] for key, url in wanted.items()}

    def _with_pages(self, found: Iterable[Found], pages: Pages, source: Source) -> Iterator[Found]:
        failures, example = 0, ""
        for draft in found:
            if not pages or isinstance(draft, Rejection) or (key := _entry_digest(draft)) not in pages:
                yield draft
            elif (page := pages[key]) is not None:
                try:
                    yield self._completed(draft, page, source.settings)
                except Refusal as refusal:
                    reason = f"the linked page cannot be used: {refusal.reason}"
                    if has_words(draft.text):
                        failures, example = failures + 1, example or f"{draft.location}: {reason}"
                        yield draft
                    else:
                        yield Refusal(refusal.code, f"there is no text, and {reason}").of(draft)
        if failures:
            logger.warning("Articles left as teasers: %s. The first: %s", failures, example)

    def _completed(self, draft: Draft, page: Response | Refusal, settings: SourceSettings) -> Draft:
        if isinstance(page, Refusal):
            raise Refusal(page.code, page.reason)
        content = self._content(page, draft.location, settings)
        if format_of(content) not in ("page", "text"):
            raise Refusal("malformed", "it is neither HTML nor plain text")
        full = next(read_drafts(content))
        if isinstance(full, Rejection):
            raise Refusal(full.reason_code, full.reason)
        if count_words(full.text) <= count_words(draft.text):  # as behind a paywall
            raise Refusal("empty", "it has no more text than the feed")
        return dataclasses.replace(
            draft, text=full.text, teaser=False, title=draft.title or full.title, date=draft.date or full.date
        )

    def _content(self, response: Response, location: str, settings: SourceSettings) -> Content:
        open_bytes = partial(self._spool.open, response.body)
        return Content(open_bytes, location, settings, charset=response.charset, url=response.url)


def _inspect(content: Content, source: Source, *, was_feed: bool) -> tuple[list[Source], bool]:
    """What a download lists, and whether it holds entries. Refuses a notice sent in place of the source."""
    if is_list(content):
        if not source.trusted:
            raise Refusal("malformed", "this is a list within a list on the web; give it as a --source")
        try:
            return list({inner.name: inner for inner in read_list(content, source)}.values()), False
        except SettingError as error:
            raise Refusal("malformed", str(error)) from None
    kind = format_of(content)
    if kind not in ("page", "text"):
        found = list(islice(read_drafts(content), 2)) if kind in ("json", "json lines") else []
        if len(found) == 1 and isinstance(found[0], Rejection) and found[0].reason_code == "malformed":
            raise Refusal("malformed", found[0].reason)  # such as {"error": "..."}
        return [], True
    if not content.head.strip():
        raise Refusal("empty", "the server's answer is empty")
    if was_feed or source.is_feed:
        raise Refusal(
            "malformed", "the server sent a page in place of the feed; it may have moved, or be down"
        )
    page, is_named_so = next(read_drafts(content)), content.suffix in (".txt", ".html", ".htm")
    if isinstance(page, Draft) and count_words(page.text) < _NOTICE_WORDS and not is_named_so:
        raise Refusal("malformed", "the server sent a page with no article, and not a feed; check the URL")
    return [], False


def _wants_page(draft: Draft) -> bool:
    return bool(draft.url) and (draft.teaser or not has_words(draft.text))


def _entry_digest(draft: Draft) -> str:
    return digest(draft.url, draft.title, draft.text, draft.date)


def _pages_read(pages: Pages) -> list[str]:
    return [key for key, page in pages.items() if not isinstance(page, Refusal)]
