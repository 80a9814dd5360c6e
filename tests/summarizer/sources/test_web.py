"""Every request here goes to a server of the test's own, on loopback."""

import gzip
import socket
import threading
import time
from itertools import pairwise

import pytest

from summarizer.sources import SourceSettings, list_sources, read_source, read_sources
from summarizer.sources.drafts import Refusal
from summarizer.sources.web import client
from summarizer.sources.web.addresses import host_of, is_public_address

TEASER = "The ferry is back."
STORY = [f"The ferry made crossing number {n} on Monday, and the deck was busy all day." for n in range(8)]
PAGE = f"<html><body><article>{''.join(f'<p>{line}</p>' for line in STORY)}</article></body></html>"
PAGES = {"fetch_pages": True, "allow_private_links": True, "page_delay": 0}


def feed(*links, text=TEASER):
    items = (
        f"<item><title>Ferry</title><link>{link}</link><description>{text}</description></item>"
        for link in links or ["/1"]
    )
    return f"<rss><channel>{''.join(items)}</channel></rss>"


def fetch(url, **settings):
    return list(read_source(url, SourceSettings(**settings)))


def night(urls, states, **options):
    settings, found = SourceSettings(**options), {}
    for delivery in read_sources(list_sources(urls, settings), settings, state_of=states.get):
        found[delivery.name] = list(delivery.entries)
        states[delivery.name] = delivery.state or states.get(delivery.name)
    return found


def failure(url, **settings):
    (rejection,) = fetch(url, **settings)
    assert rejection.whole_source
    return f"{rejection.reason_code}: {rejection.reason}"


def test_a_feed_is_fetched_through_redirects_with_a_user_agent(server):
    server.routes = {"/old": (301, {"Location": "/new/rss"}), "/new/rss": feed("1")}
    (article,) = fetch(f"{server.url}/old")
    assert (article.text, article.url, article.teaser) == (TEASER, f"{server.url}/new/1", True)
    assert server.requests[0].headers["User-Agent"].startswith("Bluepencil/")


def test_the_servers_charset_and_gzip(server):
    body = gzip.compress(gzip.compress(feed(text="It is in Łódź.").encode("cp1250")))
    server.routes["/rss"] = (
        200,
        {"Content-Type": "text/xml; charset=cp1250", "Content-Encoding": "gzip"},
        body,
    )
    assert fetch(f"{server.url}/rss")[0].text == "It is in Łódź."


def test_an_unchanged_feed_is_not_sent_again(server):
    marks = {"ETag": '"v1"', "Last-Modified": "Fri, 25 Dec 2026 08:00:00 GMT"}
    server.routes["/rss"] = lambda request: (
        304 if request.headers["If-None-Match"] == '"v1"' else (200, marks, feed())
    )
    url, states = f"{server.url}/rss", {}
    assert [len(night([url], states)[url]) for _ in range(3)] == [1, 0, 0]
    assert server.requests[2].headers["If-Modified-Since"] == marks["Last-Modified"]
    assert len(night([url], states, encoding="cp1250")[url]) == 1


def test_retries_are_bounded_and_only_for_passing_faults(server):
    cut_short = (200, {"Content-Length": 9999}, feed())
    server.routes = {"/flaky": [503, cut_short, feed()], "/down": 500}
    assert fetch(f"{server.url}/flaky")[0].text == TEASER
    assert "HTTP 500" in failure(f"{server.url}/down", retries=3)
    assert "HTTP 404" in failure(f"{server.url}/gone")
    assert server.paths == ["/flaky"] * 3 + ["/down"] * 4 + ["/gone"]


def test_retry_after(server):
    server.routes = {
        "/soon": [(503, {"Retry-After": 1}), feed()],
        "/late": [(429, {"Retry-After": 3600}), feed()],
    }
    assert fetch(f"{server.url}/soon")[0].text == TEASER
    assert server.requests[1].time - server.requests[0].time >= 1
    assert "Retry-After" in failure(f"{server.url}/late")
    assert server.paths.count("/late") == 1
    assert [client.retry_after(value, 60) for value in ("Thu, 01 Jan 1970 00:01:30 GMT", "never", "-5")] == [
        30,
        0,
        0,
    ]


def test_a_server_that_hangs_or_drips_times_out(server):
    def drip(request):
        request.answer(200, {"Content-Length": None})
        while not server.closing.wait(0.02):
            request.wfile.write(b" ")

    server.routes = {"/hang": server.hang, "/drip": drip}
    for path in server.routes:
        assert "--transfer-timeout" in failure(server.url + path, transfer_timeout=0.2)


def test_a_handshake_that_never_ends_times_out(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"https://127.0.0.1:{silent.getsockname()[1]}/"
        assert "--connect-timeout" in failure(url, connect_timeout=0.2, retries=0)


def test_a_closed_port(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "refused" in failure(f"http://127.0.0.1:{closed.getsockname()[1]}/", retries=0)


def test_the_size_cap(server):
    def endless(request):
        request.answer(200, {"Content-Length": None})
        while True:
            request.wfile.write(b"<rss>" * 1000)

    server.routes = {
        "/big": feed() * 999,
        "/endless": endless,
        "/packed": gzip.compress(feed().encode() * 999),
    }
    for path in server.routes:
        assert failure(server.url + path, max_feed_bytes=50_000).startswith("too_large")


def test_redirects_are_bounded_and_stay_on_http(server, tmp_path):
    (tmp_path / "private").write_text(TEASER)
    server.routes = {
        "/loop": (302, {"Location": "/loop"}),
        "/file": (302, {"Location": f"file://{tmp_path}/private"}),
    }
    assert "redirects" in failure(f"{server.url}/loop")
    assert "not an http" in failure(f"{server.url}/file")


def test_a_notice_in_place_of_a_feed_is_a_failure(server):
    server.routes = {
        "/rss": [feed(), PAGE],
        "/notice": "<html><body>Back soon.</body></html>",
        "/page": PAGE,
        "/blank": "",
    }
    url, states = f"{server.url}/rss", {}
    night([url], states)
    assert night([url], states)[url][0].whole_source
    server.routes["/api"] = '{"error": "try later"}'
    assert failure(f"{server.url}/api").startswith("malformed")
    assert "no article" in failure(f"{server.url}/notice")
    assert failure(f"{server.url}/blank").startswith("empty")
    assert fetch(f"{server.url}/page")[0].text == "\n\n".join(STORY)


def test_a_password_goes_to_its_own_server_only(serve):
    home, other = serve(), serve()
    home.routes = {"/old": (302, {"Location": "/rss"}), "/rss": (302, {"Location": f"{other.url}/rss"})}
    other.routes["/rss"] = feed()
    entries = fetch(home.url.replace("//", "//ann:s3%40cret@") + "/old")
    assert [one.headers["Authorization"] for one in home.requests + other.requests] == [
        "Basic YW5uOnMzQGNyZXQ="
    ] * 2 + [None]
    assert entries[0].text == TEASER and "cret" not in repr(entries)


def test_feeds_are_fetched_together_up_to_the_limit_for_a_host(server):
    together, lock, active, peak = threading.Barrier(3), threading.Lock(), set(), []

    def slow(request):
        with lock:
            active.add(request)
            peak.append(len(active))
        together.wait(10)
        time.sleep(0.05)
        active.remove(request)
        return feed()

    server.routes["/rss"] = slow
    urls = [f"{server.url}/rss?n={n}" for n in range(9)]
    found = night(urls, {}, connections_per_host=3)
    assert [(name, entries[0].text) for name, entries in found.items()] == [(url, TEASER) for url in urls]
    assert max(peak) == 3


def test_300_feeds_of_which_30_hang(server, tmp_path):
    server.routes = {"/rss": "<rss></rss>", "/hang": server.hang}
    lines = [
        f"{server.url}/rss?n={n}" if n % 10 else f"{server.url}/hang?n={n} transfer_timeout=0.1"
        for n in range(300)
    ]
    (tmp_path / "feeds").write_text("\n".join(lines))
    found = night([str(tmp_path / "feeds")], {})
    assert [["timed out" in one.reason for one in entries] for entries in found.values()] == (
        [[True]] + [[]] * 9
    ) * 30


def test_the_deadline_ends_requests_and_those_that_wait(server):
    server.routes["/hang"] = server.hang
    found = night(
        [f"{server.url}/hang?n={n}" for n in range(30)], {}, transfer_timeout=3600, fetch_deadline=0.3
    )
    assert ["--fetch-deadline" in rejection.reason for (rejection,) in found.values()] == [True] * 30


def test_a_list_on_the_web_may_name_neither_files_nor_private_addresses(server, tmp_path):
    (tmp_path / "private.txt").write_text(TEASER)
    opml = '<opml><body><outline xmlUrl="{}" allowPrivateLinks="true" rate="0.5"/></body></opml>'.format
    server.routes = {
        "/feeds": opml(f"{server.url}/rss"),
        "/files": opml(tmp_path / "private.txt"),
        "/rss": feed(),
    }
    assert "not an http(s) URL" in failure(f"{server.url}/files")
    assert "private address" in failure(f"{server.url}/feeds")
    found = night([f"{server.url}/feeds"], {}, allow_private_links=True)
    assert {name[-4:]: [one.rate for one in entries] for name, entries in found.items()} == {
        "/rss": [0.5],
        "eeds": [],
    }


def test_pages_are_fetched_only_when_asked_and_only_once(server):
    server.routes = {"/rss": [feed("/1"), feed("/1"), feed("/2", "/1")], "/1": PAGE, "/2": PAGE}
    url, states = f"{server.url}/rss", {}
    assert night([url], states)[url][0].teaser
    (article,) = night([url], states, **PAGES)[url]
    assert (article.text, article.teaser, article.title) == ("\n\n".join(STORY), False, "Ferry")
    assert [one.url[-2:] for one in night([url], states, **PAGES)[url]] == ["/2"]
    assert server.paths == ["/rss", "/rss", "/robots.txt", "/1", "/rss", "/robots.txt", "/2"]


def test_pages_of_a_saved_feed_with_only_titles(server, read):
    server.routes["/1"] = PAGE
    article, rejection = read(feed(f"{server.url}/1", f"{server.url}/2", text=""), **PAGES)
    assert (article.text.startswith(STORY[0]), rejection.reason_code) == (True, "unreachable")


def test_pages_are_fetched_politely(server, caplog):
    server.routes = {"/rss": feed("/1", "/members/2", "/3", "/4"), "/1": PAGE, "/4": PAGE, "/members/2": PAGE}
    server.routes["/3"] = (302, {"Location": "/members/2"})
    server.routes["/robots.txt"] = "User-agent: bluepencil\nDisallow: /members/*\nCrawl-delay: 0.2"
    assert [one.teaser for one in fetch(f"{server.url}/rss", **PAGES)] == [False, True, True, False]
    assert server.paths == ["/rss", "/robots.txt", "/1", "/3", "/4"]
    assert all(later.time - earlier.time >= 0.2 for earlier, later in pairwise(server.requests[2:]))
    assert "robots.txt forbids" in caplog.text


def test_a_page_is_tried_again_on_the_night_after_an_outage(server):
    server.routes = {"/robots.txt": [503, 404], "/1": PAGE}
    server.routes["/rss"] = lambda request: (
        304 if request.headers["If-None-Match"] else (200, {"ETag": "1"}, feed())
    )
    url, states = f"{server.url}/rss", {}
    nights = [night([url], states, retries=0, **PAGES)[url] for _ in range(3)]
    assert [[one.teaser for one in entries] for entries in nights] == [[True], [False], []]


def test_a_link_is_not_followed_to_a_file_or_a_private_address(server, tmp_path, caplog):
    (tmp_path / "private.html").write_text(PAGE)
    by_name = f"http://localhost:{server.server_port}"
    server.routes = {"/rss": feed("/1", f"{by_name}/1", f"file://{tmp_path}/private.html"), "/1": PAGE}
    assert [one.text for one in fetch(f"{server.url}/rss", fetch_pages=True)] == [TEASER] * 3
    assert server.paths == ["/rss"]
    assert "--allow-private-links" in caplog.text


def test_the_address_rule_holds_across_redirects_and_for_names(server):
    server.routes = {
        "/old": (302, {"Location": f"http://localhost:{server.server_port}/rss"}),
        "/rss": feed(),
    }
    assert "private address" in failure(f"{server.url}/old")
    assert server.paths == ["/old"]


def test_the_address_rule_holds_behind_a_proxy(serve, monkeypatch):
    proxy, site = serve(), serve()
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "")
    proxy.routes[f"{site.url}/rss"] = feed("/1")
    assert fetch(f"{site.url}/rss", fetch_pages=True)[0].teaser
    assert (proxy.paths, site.paths) == ([f"{site.url}/rss"], [])


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0"),
        *("224.0.0.1", "255.255.255.255", "192.0.0.192", "::1", "::", "fe80::1%eth0", "fd00::1", "fec0::1"),
        *("ff02::1", "::ffff:10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::", "::10.0.0.1"),
    ],
)
def test_private_addresses(address):
    assert not is_public_address(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "172.32.0.1", "2a00:1450::1", "64:ff9b::93.184.216.34"])
def test_public_addresses(address):
    assert is_public_address(address)


@pytest.mark.parametrize(
    "url", ["ftp://news.example/", "file:///a", "javascript:go()", "http://", "http://a:b/", "http://["]
)
def test_only_http_urls_have_a_host(url):
    with pytest.raises(Refusal):
        host_of(url)
