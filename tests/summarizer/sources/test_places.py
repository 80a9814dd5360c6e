"""Folders, globs, lists and names. Nothing here is fetched."""

import pytest

from compressor.errors import SettingError
from summarizer.sources import SourceSettings, hide_password, list_sources, read_source


def listed(path, content, **settings):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list_sources([str(path)], SourceSettings(**settings))


def test_a_folder_is_read_in_order_and_a_bad_file_does_not_fail_it(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "story.txt").write_bytes(b"One.\r\n\r\nTwo.\r\n")
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    (tmp_path / "c.txt").write_text("b/story.txt")
    (tmp_path / ".hidden").write_text("Not news.")
    picture, story, a_list = read_source(str(tmp_path))
    assert [(one.reason_code, one.whole_source) for one in (picture, a_list)] == [("malformed", False)] * 2
    assert story.text == "One.\n\nTwo."


def test_a_glob(tmp_path):
    (tmp_path / "deep").mkdir()
    for name in ("b.txt", "deep/c.txt", "a[1].txt", "d.md"):
        (tmp_path / name).write_text(f"It is {name} here.")
    assert [one.text[6:-6] for one in read_source(f"{tmp_path}/**/*.txt")] == [
        "a[1].txt",
        "b.txt",
        "deep/c.txt",
    ]
    assert len(list(read_source(f"{tmp_path}/**"))) == 4
    assert [one.text for one in read_source(f"{tmp_path}/a[1].txt")] == ["It is a[1].txt here."]


@pytest.mark.parametrize("name", ["nowhere.rss", "*.rss", "x" * 300])
def test_a_missing_source_fails_as_a_whole(tmp_path, name):
    (rejection,) = read_source(str(tmp_path / name))
    assert (rejection.reason_code, rejection.whole_source) == ("unreachable", True)


def test_a_plain_list(tmp_path):
    (tmp_path / "my story.txt").write_text("The ferry is back.")
    (tmp_path / "short.toml").write_text("[[rule]]\nfrom = 1\nkeep = 0.5\n")
    (tmp_path / "more").write_text("feeds\nother.rss rates=short.toml\n")
    lines = "# Tonight\n\nhttps://news.example/rss?a=b  fetch-pages=yes rate=0.5 # wire\n"
    lines += "my story.txt\nmore\nmy story.txt"
    wire, story, other = listed(tmp_path / "feeds", lines.encode("utf-16"))
    assert (wire.name, wire.rate, wire.settings.fetch_pages) == ("https://news.example/rss?a=b", 0.5, True)
    assert (story.name, story.rate, story.settings.fetch_pages) == (f"{tmp_path}/my story.txt", None, False)
    assert other.rates == f"{tmp_path}/short.toml"


def test_a_feeds_rates_reach_its_articles(tmp_path):
    (tmp_path / "story.txt").write_text("The ferry is back.")
    (tmp_path / "feeds").write_text("story.txt rates=light rate=0.4\ngone.rss")
    article, missing = read_source(str(tmp_path / "feeds"))
    assert (article.rates, article.rate, missing.reason_code) == ("light", 0.4, "unreachable")


def test_opml(tmp_path):
    one, two, three = listed(
        tmp_path / "feeds",
        """<?xml version="1.0"?><opml version="2.0"><body><outline text="Q&A > all" fetchPages="true">
        <outline type="rss" xmlUrl="https://news.example/1?a=1&amp;b=2&copy=3" rates="light"/>
        <outline xmlurl='feed://news.example/2' fetch_pages="false"></outline></outline>
        <!-- <outline xmlUrl="https://news.example/old"/> -->
        <outline xmlUrl="saved.rss" htmlUrl="https://news.example/"/></body></opml>""",
    )
    names = ["https://news.example/1?a=1&b=2&copy=3", "http://news.example/2", f"{tmp_path}/saved.rss"]
    assert [source.name for source in (one, two, three)] == names
    assert [source.settings.fetch_pages for source in (one, two, three)] == [True, False, False]
    assert (one.rates, two.rates) == ("light", None)


def test_a_list_that_breaks_off_says_so(tmp_path):
    feed, rest = listed(tmp_path / "feeds", '<opml><body><outline xmlUrl="a.rss"/><outline xmlU')
    assert (feed.fault, "breaks off" in rest.fault.reason) == (None, True)


@pytest.mark.parametrize("setting", ["rate=2", "rate=half", "rates=heavy", "fetch_pages=maybe", "colour=red"])
def test_a_bad_setting_in_a_list_is_refused_with_its_line(tmp_path, setting):
    with pytest.raises(SettingError, match=r"feeds, line 2: "):
        listed(tmp_path / "feeds", f"a.rss\nb.rss {setting}")


def test_a_garbled_line_does_not_show_its_password(tmp_path):
    *_, garbled = listed(tmp_path / "feeds", "a.rss\nb.rss\nWire https://ann:s3cret@news.example/rss")
    assert (garbled.name, "must begin" in garbled.fault.reason) == (f"{tmp_path}/feeds, line 3", True)


@pytest.mark.parametrize(
    ("url", "hidden"),
    [
        ("postgresql://ann:s3cret@db.example/news", "postgresql://ann:***@db.example/news"),
        ("https://ann:a/b@c@news.example/rss", "https://ann:***@news.example/rss"),
        ("postgresql://db.example/news?password=s3cret&x=1", "postgresql://db.example/news?password=***&x=1"),
        ("https://news.example:8080/@ann", "https://news.example:8080/@ann"),
        ("https://news.example/?key=17&author=ann", "https://news.example/?key=17&author=ann"),
    ],
)
def test_hide_password(url, hidden):
    assert hide_password(url) == hidden


@pytest.mark.parametrize(
    "form", ["https://{}@a.example/", *(f"https://a.example/?{n}={{}}" for n in ("token", "api-key", "key"))]
)
def test_a_token_is_hidden_but_still_tells_feeds_apart(form):
    one, other = (hide_password(form.format(f"s3cret-s3cret-s3cret-{n}")) for n in (1, 2))
    assert "s3cret" not in one
    assert hide_password(one) == one != other


def test_no_field_keeps_a_password(read):
    url = "https://ann:s3cret@news.example/1"
    entries = read(f"id,url,title,text\n{url},{url},{url},It is at {url} now.\n{url},{url},{url},")
    assert len(entries) == 2 and "s3cret" not in repr(entries)
