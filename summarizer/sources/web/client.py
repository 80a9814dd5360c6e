"""GET, within limits of time, size, tries and addresses."""

import asyncio
import os
import socket
import ssl
import time
import urllib.request
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from http.client import responses
from typing import Any
from urllib.parse import urljoin

import aiohttp
from yarl import URL

from compressor import __version__
from summarizer.sources.drafts import Refusal, flag, over_limit
from summarizer.sources.settings import SourceSettings
from summarizer.sources.web.addresses import check_address, host_of
from summarizer.sources.web.spool import Pieces, Spool

MOST_REDIRECTS = 10
LONGEST_RETRY_AFTER = 120  # seconds; a server that asks for more is left alone for tonight
FIRST_BACKOFF = 0.5  # seconds, doubled at each try
_REDIRECTS = {301, 302, 303, 307, 308}
_WORTH_RETRYING = {408, 425, 429, 500, 502, 503, 504}
_ADVICE = {
    401: "check the user and password in the URL",
    403: "the server may want a password or another --user-agent",
    404: "check the URL",
    410: "it is gone for good",
}


class Outage(Refusal):
    """A fault that may be gone by another night."""

    def __init__(self, reason: str, *, retry_after: float | None = None) -> None:
        super().__init__("unreachable", reason)
        self.retry_after = retry_after  # None: not worth another try now


class HttpRefusal(Refusal):
    """The server's answer is a lasting no."""


@dataclass(frozen=True)
class Response:
    url: str  # after redirects, without user and password
    status: int
    headers: Mapping[str, str]
    charset: str | None
    body: Pieces


def user_agent(settings: SourceSettings) -> str:
    return settings.user_agent or f"Bluepencil/{__version__} (news feed reader)"


class Client:
    """To be made and used in one event loop."""

    def __init__(self, settings: SourceSettings, spool: Spool) -> None:
        self._settings, self._spool = settings, spool
        self._deadline = time.monotonic() + settings.fetch_deadline
        self._slots = asyncio.Semaphore(settings.connections)
        self._host_slots: dict[URL, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(settings.connections_per_host)
        )
        self._quiet_until: dict[URL, float] = defaultdict(float)
        self._proxies = urllib.request.getproxies()
        self._open, self._guarded = _session(None), _session(_public_socket)

    async def close(self) -> None:
        await self._open.close()
        await self._guarded.close()

    async def get(
        self,
        url: str,
        settings: SourceSettings,
        *,
        limit_setting: str = "max_feed_bytes",
        trusted_host: str | None = None,
        headers: Mapping[str, str] | None = None,
        before_each: Callable[[URL], Awaitable[None]] | None = None,
    ) -> Response:
        """A 2xx or 304 response, or a `Refusal`. Only `trusted_host` may be at a private address."""
        try:
            async with asyncio.timeout(self._deadline - time.monotonic()):
                target = first = _parse(url)
                for _ in range(MOST_REDIRECTS + 1):
                    if before_each:
                        await before_each(target)
                    guarded = not settings.allow_private_links and host_of(str(target)) != trusted_host
                    response = await self._retry(target, settings, limit_setting, guarded, headers or {})
                    if response.status not in _REDIRECTS:
                        return response
                    target = _redirected(first, response)
        except TimeoutError:
            raise Outage(self._late("the time for all fetching ran out", "fetch_deadline")) from None
        raise Refusal("unreachable", f"there are more than {MOST_REDIRECTS} redirects, probably in a loop")

    async def _retry(
        self,
        url: URL,
        settings: SourceSettings,
        limit_setting: str,
        guarded: bool,
        headers: Mapping[str, str],
    ) -> Response:
        tries, origin = 0, url.origin()
        while True:
            tries += 1
            try:
                async with self._host_slots[origin]:
                    while (pause := self._quiet_until[origin] - time.monotonic()) > 0:
                        await asyncio.sleep(pause)
                    async with self._slots:
                        return await self._try(url, settings, limit_setting, guarded, headers)
            except Outage as outage:
                if outage.retry_after is None or tries > settings.retries:
                    raise
                pause = max(outage.retry_after, min(FIRST_BACKOFF * 2 ** min(tries - 1, 10), 30))
                if pause > min(LONGEST_RETRY_AFTER, self._deadline - time.monotonic()):
                    raise
                await asyncio.sleep(pause)

    async def _try(
        self,
        url: URL,
        settings: SourceSettings,
        limit_setting: str,
        guarded: bool,
        headers: Mapping[str, str],
    ) -> Response:
        proxy = None if urllib.request.proxy_bypass(url.host or "") else self._proxies.get(url.scheme)
        session = self._guarded if guarded and not proxy else self._open
        # Only gzip, which is unpacked later, under the same limits as a packed file.
        headers = {"User-Agent": user_agent(settings), "Accept-Encoding": "gzip", **headers}
        timeout = aiohttp.ClientTimeout(total=None, connect=settings.connect_timeout)
        try:
            async with asyncio.timeout(settings.transfer_timeout):
                if guarded and proxy:  # the proxy connects, so the name is looked up just for the check
                    await _check_name(url)
                async with session.get(
                    url, headers=headers, allow_redirects=False, proxy=proxy, timeout=timeout
                ) as answer:
                    self._check_status(answer)
                    body = await self._body(answer, settings, limit_setting) if answer.status < 300 else []
                    return Response(
                        str(url.with_user(None)), answer.status, answer.headers, answer.charset, body
                    )
        except aiohttp.ConnectionTimeoutError:
            raise Outage(self._late("no connection was made", "connect_timeout"), retry_after=0) from None
        except TimeoutError:
            raise Outage(self._late("the transfer timed out", "transfer_timeout", settings)) from None
        except (aiohttp.ClientError, socket.gaierror, ValueError) as error:
            raise _explained(error) from None

    def _check_status(self, answer: aiohttp.ClientResponse) -> None:
        status = answer.status
        if 200 <= status < 300 or status == 304 or (status in _REDIRECTS and answer.headers.get("Location")):
            return
        reason = f"HTTP {status} {responses.get(status, '')}".strip()
        if status in _WORTH_RETRYING:
            pause = retry_after(answer.headers.get("Retry-After", ""), time.time())
            if status == 429 and pause <= LONGEST_RETRY_AFTER:  # meant for all that is asked of this host
                self._quiet_until[answer.url.origin()] = time.monotonic() + pause
            asked = "; the server asks to be tried later (Retry-After)" if pause else ""
            raise Outage(reason + asked, retry_after=pause)
        if status >= 500:
            raise Outage(reason)
        raise HttpRefusal("unreachable", f"{reason}; {_ADVICE[status]}" if status in _ADVICE else reason)

    async def _body(self, answer: aiohttp.ClientResponse, settings: SourceSettings, setting: str) -> Pieces:
        setting = min(setting, "max_source_bytes", key=lambda name: getattr(settings, name))
        limit, size = getattr(settings, setting), 0
        pieces: Pieces = []
        if (answer.content_length or 0) <= limit:
            async for chunk in answer.content.iter_chunked(1 << 18):
                if (size := size + len(chunk)) > limit:
                    break
                pieces.append(self._spool.add(chunk))
            else:
                return pieces
        raise over_limit("the download", setting, settings)

    def _late(self, what: str, setting: str, settings: SourceSettings | None = None) -> str:
        return f"{what} after {getattr(settings or self._settings, setting):g} s; see {flag(setting)}"


def retry_after(header: str, now: float) -> float:
    """In seconds, from a number of them or a date."""
    with suppress(ValueError, OverflowError):
        moment = parsedate_tz(header)
        return max(0.0, mktime_tz(moment) - now if moment else float(header))
    return 0.0


def _session(socket_factory: Any) -> aiohttp.ClientSession:
    # No connection is used twice, so that each one passes the check of its address.
    connector = aiohttp.TCPConnector(limit=0, force_close=True, socket_factory=socket_factory)
    return aiohttp.ClientSession(
        connector=connector,
        auto_decompress=False,
        cookie_jar=aiohttp.DummyCookieJar(),
        max_field_size=65536,
    )


def _public_socket(address_info: Any) -> socket.socket:
    """The check is made on the very address that is connected to, so no second look-up can evade it."""
    family, kind, protocol, _, address = address_info
    check_address(address[0])
    return socket.socket(family, kind, protocol)


async def _check_name(url: URL) -> None:
    for *_, address in await asyncio.get_running_loop().getaddrinfo(url.raw_host, url.port):
        check_address(str(address[0]))


def _parse(url: str) -> URL:
    host_of(url)
    try:
        parsed = URL(url).with_fragment(None)
        parsed.origin(), parsed.host
    except ValueError:
        raise Refusal("unreachable", "the URL is not valid") from None
    return parsed


def _redirected(first: URL, response: Response) -> URL:
    """The user and password go only to the server that they were given for, or its https twin."""
    try:
        target = _parse(urljoin(response.url, response.headers["Location"]))
    except (Refusal, ValueError):
        raise Refusal("unreachable", "it redirects to what is not an http or https URL") from None
    is_upgrade = (target.scheme, target.host, target.port, first.port) == ("https", first.host, 443, 80)
    if first.user and not target.user and (is_upgrade or target.origin() == first.origin()):
        return target.with_user(first.user).with_password(first.password)
    return target


def _explained(error: Exception) -> Refusal:
    """In words of our own, since aiohttp's may quote the URL with its password."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        cause = getattr(error.certificate_error, "verify_message", "it is not valid")
        return Outage(f"the TLS certificate is refused: {cause}; SSL_CERT_FILE names your own authorities")
    if isinstance(error, aiohttp.ClientSSLError | ssl.SSLError):
        return Outage("the TLS handshake failed; check that the server speaks https")
    if isinstance(error, aiohttp.ClientConnectorDNSError | socket.gaierror):
        return Outage("the host's name is not found", retry_after=0)
    if isinstance(error, aiohttp.ClientOSError):
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no address answers"
        return Outage(f"the connection failed: {cause}", retry_after=0)
    if isinstance(error, aiohttp.ClientPayloadError | aiohttp.ClientConnectionError):
        return Outage("the server closed the connection before its answer was complete", retry_after=0)
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return Outage(f"the proxy answers HTTP {error.status}")
    if isinstance(error, ValueError):
        return Refusal("unreachable", "the URL is not valid")
    return Outage("the server's answer is not valid HTTP")
