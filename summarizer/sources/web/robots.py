"""Fetching linked pages politely: one at a time from a host, with pauses, and under its robots.txt."""

import asyncio
import time
from collections import defaultdict
from functools import partial

from protego import Protego
from yarl import URL

from summarizer.sources.content import Content
from summarizer.sources.drafts import Refusal
from summarizer.sources.settings import SourceSettings
from summarizer.sources.web.client import Client, HttpRefusal, Outage, Response, user_agent
from summarizer.sources.web.spool import Spool

_ROBOTS_CHARACTERS = 512_000  # as much as RFC 9309 asks a crawler to read


class PageClient:
    def __init__(self, client: Client, spool: Spool) -> None:
        self._client, self._spool = client, spool
        self._rules: dict[tuple[URL, bool], Protego | Refusal] = {}
        self._turns: dict[URL, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._last_request: dict[URL, float] = {}

    async def get(self, url: str, settings: SourceSettings) -> Response:
        held: list[URL] = []

        def release() -> None:
            while held:
                self._last_request[held[-1]] = time.monotonic()
                self._turns[held.pop()].release()

        async def take_turn(target: URL) -> None:
            release()  # after a redirect; holding two hosts at once could deadlock
            origin = target.origin()
            await self._turns[origin].acquire()
            try:
                await self._wait_for_leave(target, settings)
            except BaseException:
                self._turns[origin].release()
                raise
            held.append(origin)

        try:
            return await self._client.get(
                url, settings, limit_setting="max_article_bytes", before_each=take_turn
            )
        finally:
            release()

    async def _wait_for_leave(self, url: URL, settings: SourceSettings) -> None:
        origin, agent = url.origin(), user_agent(settings).partition("/")[0]
        key = (origin, settings.allow_private_links)
        if key not in self._rules:
            self._rules[key] = await self._read_rules(origin, settings)
        rules = self._rules[key]
        if isinstance(rules, Refusal):
            raise Outage(rules.reason)
        if not rules.can_fetch(str(url.with_user(None)), agent):
            raise Refusal("unreachable", "the site's robots.txt forbids it")
        if origin in self._last_request:
            delay = max(settings.page_delay, rules.crawl_delay(agent) or 0)
            await asyncio.sleep(self._last_request[origin] + delay - time.monotonic())

    async def _read_rules(self, origin: URL, settings: SourceSettings) -> Protego | Refusal:
        """RFC 9309, 2.3.1: no such file allows everything, and a server in trouble nothing."""
        try:
            response = await self._client.get(str(origin.with_path("/robots.txt")), settings)
            content = Content(partial(self._spool.open, response.body), response.url, settings)
            return Protego.parse(content.text("robots.txt", "max_article_bytes")[:_ROBOTS_CHARACTERS])
        except HttpRefusal:
            return Protego.parse("")
        except Refusal as refusal:
            return Refusal("unreachable", f"the site's robots.txt cannot be read: {refusal.reason}")
