import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.sources import SAMPLE_FEED, Article, Rejection, hide_password, read_source

ATOM = """
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<entry><id>one</id><title>Fish &amp; chips</title><link href="https://news.example/1"/>
<updated>2026-12-25T01:30:00+02:00</updated><summary>Prices rose.</summary>
<content type="html">&lt;p&gt;Prices &lt;b&gt;rose&lt;/b&gt; again.&lt;/p&gt;
&lt;figure&gt;A photo&lt;/figure&gt;
&lt;ul&gt;&lt;li&gt;Cod&lt;/li&gt;&lt;li&gt;Oil&lt;/li&gt;&lt;/ul&gt;</content></entry>
<entry><id>two</id><title>Only a title</title></entry>
</feed>"""


def read(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_source(str(path)))


def test_the_sample_feed_is_whole_and_marked_as_invented():
    entries = list(read_source(str(SAMPLE_FEED)))
    assert len(entries) >= 8
    assert all(
        isinstance(entry, Article) and "invented" in entry.url and not entry.teaser for entry in entries
    )


def test_atom_is_known_by_its_content(tmp_path):
    article, rejection = read(tmp_path, "feed", ATOM)
    assert article == Article(
        location=f"{tmp_path}/feed, entry 1",
        text="Prices rose again.\n\nCod\n\nOil",
        id="one",
        url="https://news.example/1",
        title="Fish & chips",
        published_at=datetime(2026, 12, 24, 23, 30, tzinfo=UTC),
    )
    assert (rejection.reason_code, rejection.title) == ("empty", "Only a title")


def test_a_feed_that_breaks_off_says_so(tmp_path):
    first, *_, last = read(tmp_path, "feed.xml", ATOM[: ATOM.index("<entry><id>two")])
    assert first.id == "one"
    assert "breaks off" in last.reason


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bad_line_does_not_stop_the_others(tmp_path, encoding):
    lines = ['{"id": 0, "Text": "Café opens.", "date": "2026-12-25"}', "", "{oops", "[1]", '{"body": "x"}']
    lines += ['{"text": 5}', '{"text": " "}', r'{"text": "Nul\u0000 and \ud800."}']
    first, *rejections, last = read(tmp_path, "news.jsonl", "\r\n".join(lines).encode(encoding))
    assert (first.id, first.text, first.published_at) == (
        "0",
        "Café opens.",
        datetime(2026, 12, 25, tzinfo=UTC),
    )
    assert [(r.location[-6:], r.reason_code) for r in rejections] == [
        *((f"line {n}", "malformed") for n in (3, 4, 5, 6)),
        ("line 7", "empty"),
    ]
    assert last.text == "Nul and \ufffd."


def test_a_folder_is_read_in_order_and_a_bad_file_does_not_fail_it(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "story.txt").write_bytes(b"One.\r\n\r\nTwo.\r\n")
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    (tmp_path / ".hidden").write_text("Not news.")
    picture, story = read_source(str(tmp_path))
    assert (picture.reason_code, picture.whole_source) == ("malformed", False)
    assert story.text == "One.\n\nTwo."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("list.json", b'[{"text": "One."}]', "not JSON Lines"),
        ("page", b"<html><body>One.</body></html>", "not an RSS or Atom feed"),
        ("old.txt", b"Caf\xe9", "UTF-8"),
        ("table.csv", b"id,text", "not a known format"),
    ],
)
def test_a_file_of_another_kind_is_one_rejection(tmp_path, name, content, cause):
    (rejection,) = read(tmp_path, name, content)
    assert cause in rejection.reason


def test_a_missing_source_fails_as_a_whole(tmp_path):
    (rejection,) = read_source(str(tmp_path / "nowhere.rss"))
    assert (rejection.reason_code, rejection.whole_source) == ("unreachable", True)


@pytest.mark.parametrize(
    ("url", "hidden"),
    [
        ("postgresql://ann:s3cret@db.example/news", "postgresql://ann:***@db.example/news"),
        ("https://ann:a/b@c@news.example/rss", "https://ann:***@news.example/rss"),
        ("postgresql://db.example/news?password=s3cret&x=1", "postgresql://db.example/news?password=***&x=1"),
        ("https://news.example:8080/@ann", "https://news.example:8080/@ann"),
    ],
)
def test_hide_password(url, hidden):
    assert hide_password(url) == hidden


@settings(max_examples=60)
@given(st.lists(st.binary(max_size=30) | st.text().map(lambda text: json.dumps({"text": text}).encode())))
def test_every_line_is_accounted_for(tmp_path_factory, lines):
    lines = [b'{"text": "The first line is long enough to show that this file is no binary one."}'] + [
        b"{" + line.lstrip(b"{").replace(b"\n", b"").replace(b"\r", b"") for line in lines
    ]
    entries = read(tmp_path_factory.getbasetemp(), "random.jsonl", b"\n".join(lines))
    assert len(entries) == len(lines)
    for entry in entries:
        assert b"\0" not in (entry.reason if isinstance(entry, Rejection) else entry.text).encode()


@pytest.mark.parametrize(
    ("name", "count", "kind"),
    [("guardian.rss", 55, Article), ("techcrunch.rss", 20, Article), ("science.rdf", 69, Rejection)],
)
def test_real_feeds(shared, name, count, kind):
    entries = list(read_source(str(shared / "inputs/feeds" / name)))
    assert [type(entry) for entry in entries] == [kind] * count
    assert not any("Continue reading" in getattr(entry, "text", "") for entry in entries)
