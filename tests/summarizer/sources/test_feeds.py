from datetime import UTC, datetime
from html import escape

import pytest

from summarizer.sources import SAMPLE_FEED, Article, read_source

ATOM = """
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://news.example/">
<entry><id>urn:one</id><title>Fish &amp; chips</title><link href="1"/>
<updated>2026-12-25T01:30:00+02:00</updated><summary>Prices rose.</summary>
<content type="html">&lt;p&gt;Prices &lt;b&gt;rose&lt;/b&gt; again.&lt;/p&gt;
&lt;figure&gt;A photo&lt;/figure&gt;
&lt;ul&gt;&lt;li&gt;Cod&lt;/li&gt;&lt;li&gt;Oil&lt;/li&gt;&lt;/ul&gt;</content></entry>
<entry><id>two</id><title>Only a title</title></entry>
<entry><id>three</id><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>One &lt; two.</p><p>So
it is.</p></div></content></entry>
</feed>"""
STORY = "The ferry is back in service."


def rss(*items, prolog=""):
    spaces = 'xmlns:media="http://search.yahoo.com/mrss/" xmlns:c="http://purl.org/rss/1.0/modules/content/"'
    body = "".join(f"<item>{item}</item>" for item in items)
    return f'{prolog}<rss version="2.0" {spaces}><channel><title>News</title>{body}</channel></rss>'


def described(markup):
    return f"<description>{escape(markup)}</description>"


def test_the_sample_feed_is_whole_and_marked_as_invented():
    entries = list(read_source(str(SAMPLE_FEED)))
    assert len(entries) >= 8
    assert all(isinstance(one, Article) and "invented" in one.url and not one.teaser for one in entries)


def test_atom(read, tmp_path):
    article, rejection, xhtml = read(ATOM)
    assert article == Article(
        location=f"{tmp_path}/saved, entry 1",
        text="Prices rose again.\n\nCod\n\nOil",
        id="urn:one",
        url="https://news.example/1",
        title="Fish & chips",
        published_at=datetime(2026, 12, 24, 23, 30, tzinfo=UTC),
    )
    assert (rejection.reason_code, rejection.title, rejection.url) == ("empty", "Only a title", None)
    assert xhtml.text == "One < two.\n\nSo it is."


def test_rss_1(read):
    (article,) = read(f"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
        xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
        <channel><items><rdf:Seq><rdf:li rdf:resource="urn:1"/></rdf:Seq></items></channel>
        <item rdf:about="urn:1"><dc:date>2026-12-25</dc:date>{described(STORY)}</item></rdf:RDF>""")
    assert (article.id, article.text, article.published_at.day) == ("urn:1", STORY, 25)


@pytest.mark.parametrize(
    "trailer",
    [
        '<p> <a href="/1">Continue reading...</a></p>',
        ' <a href="/1">Continue reading <span>Ferry returns</span> &rarr;</a>',
        "<p>Read more</p>",
        " Read More »",
        '<div class="feedflare"><a href="/mail">Email this</a> or not</div><img src="/pixel">',
        '<p>The post <a href="/1">Ferry returns</a> appeared first on <a href="/">Isle News</a>.</p>',
        '<p><span>Related: </span><a href="/2">Why did the bridge close?</a></p>',
        '<h2>More from Isle News:</h2><ul><li><a href="/2">Bridge shuts</a></li></ul>',
        '<blockquote class="pull-quote">Back in service.</blockquote><script>track("it")</script>',
        '<div class="wp-caption"><img src="/a"><p>The ferry at dawn.</p></div><!-- a note -->',
    ],
)
def test_what_trails_a_story_is_not_stored(read, trailer):
    assert read(rss(described(STORY + trailer)))[0].text == STORY


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('Pupils should <a href="/1">read more</a>', "Pupils should read more"),
        ("Shares in Acme <ACME.L> fell by <5%.", "Shares in Acme <ACME.L> fell by <5%."),
        ("<h2>Fares</h2>They rise.<br>So do<i> tolls</i>.", "Fares\n\nThey rise.\n\nSo do tolls."),
        ("One is <b>here</b>.\n\nTwo is\nthere.", "One is here.\n\nTwo is there."),
        ("&lt;p&gt;It&amp;#8217;s escaped twice.&lt;/p&gt;", "It’s escaped twice."),
        ("<font>" * 3000 + "It is deep." + "</font>" * 3000 + " It ends.", "It is deep. It ends."),
    ],
    ids=range(6),
)
def test_prose_is_kept(read, markup, text):
    assert read(rss(described(markup)))[0].text == text


@pytest.mark.parametrize(
    "caption", ["<media:description/>", f"<media:description>{'A boat. ' * 50}</media:description>"]
)
def test_a_caption_is_not_the_story(read, caption):
    picture = '<media:content url="/a"><media:title>Boat</media:title></media:content>'
    for item in (caption + described(STORY), described(STORY) + caption):
        (article,) = read(rss(f"<title>Ferry</title>{item}{picture}"))
        assert (article.title, article.text, article.teaser) == ("Ferry", STORY, True)


@pytest.mark.parametrize(
    ("item", "teaser"),
    [
        (described(STORY), True),
        (described(f"{STORY} " * 40), False),
        (described(f"{STORY} " * 40 + "[…]"), True),
        (described(f"{STORY} " * 40 + '<a href="/1">Read more</a>'), True),
        (described("It is back.") + f"<c:encoded>{STORY}</c:encoded>", False),
        (f"<c:encoded>{f'{STORY} ' * 40}And so on...</c:encoded>", False),
    ],
    ids=range(6),
)
def test_a_teaser_is_told_from_a_full_text(read, item, teaser):
    assert read(rss(item))[0].teaser is teaser


@pytest.mark.parametrize(
    ("broken", "text"),
    [
        (
            "<description>AT&T rose&nbsp;by <3 points&#146; worth.</description>",
            "AT&T rose by <3 points’ worth.",
        ),
        ("<description>It\x00 is\x0b &#0;&#xD800;odd.</description>", "It is \ufffd\ufffdodd."),
        ("<description><p>It is<br>not closed.</description>", "It is\n\nnot closed."),
        ("<description><![CDATA[It is not closed.</description>", "It is not closed."),
        (
            "<description><![CDATA[Write <code>&lt;item&gt;</code> <item> here.]]></description>",
            "Write <item> here.",
        ),
    ],
    ids=range(5),
)
def test_a_fault_stays_in_its_entry(read, broken, text):
    good = f"<description><![CDATA[{STORY}]]></description>"
    assert [entry.text for entry in read(rss(good, broken, good))] == [STORY, text, STORY]


def test_a_feed_that_breaks_off_gives_no_half_article(read):
    feed = rss(described(STORY), described("The bridge is not safe."))
    first, last = read(feed[: feed.index("not safe")])
    assert first.text == STORY
    assert "breaks off" in last.reason
    assert not last.whole_source


def test_a_warning_above_the_feed_is_passed_over(read):
    assert (
        read(rss(described(STORY), prolog='<br />\nWarning: it is late\n<?xml version="1.0"?>'))[0].text
        == STORY
    )


def test_a_feeds_own_entities_are_expanded_but_no_file_is_loaded(read, tmp_path):
    (tmp_path / "private").write_text("hidden")
    prolog = f'<!DOCTYPE rss [<!ENTITY it "ferry"><!ENTITY file SYSTEM "file://{tmp_path}/private">]>'
    (article,) = read(rss("<description>The &it; is back&file;.</description>", prolog=prolog))
    assert article.text == "The ferry is back."


def test_a_feed_without_entries_has_not_failed(read):
    assert read(rss()) == []


def test_other_xml_fails_as_a_whole(read):
    (rejection,) = read("<?xml version='1.0'?><urlset></urlset>")
    assert (rejection.whole_source, "not an RSS or Atom feed" in rejection.reason) == (True, True)
