import gzip
import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compressor.errors import SettingError
from summarizer.sources import Article, SourceSettings
from summarizer.sources.lists import Source
from summarizer.sources.local import read_local

LONG = "The tide came in. " * 100
FILES = {
    "json lines": lambda texts: "\n".join(json.dumps({"text": text}) for text in texts),
    "json": lambda texts: json.dumps([{"text": text} for text in texts]),
    "csv": lambda texts: "id,text\n" + "".join('1,"{}"\n'.format(text.replace('"', '""')) for text in texts),
    "rss": lambda texts: "<rss><channel>{}</channel></rss>".format(
        "".join(
            f"<item><description><![CDATA[{text.replace(']', '')}]]></description></item>" for text in texts
        )
    ),
}


def codes(entries):
    return [getattr(entry, "reason_code", "ok") for entry in entries]


@pytest.mark.parametrize("kind", FILES)
def test_an_article_over_the_limit_is_refused_alone(read, kind):
    entries = read(FILES[kind](["It opens.", LONG, "It shuts."]), max_article_bytes=1000)
    assert codes(entries) == ["ok", "too_large", "ok"]
    assert "--max-article-bytes" in entries[1].reason


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("kind", FILES)
def test_a_source_over_the_limit_is_refused_whole(read, kind, pack):
    (rejection,) = read(pack(FILES[kind]([LONG] * 5).encode()), max_source_bytes=5000)
    assert (rejection.reason_code, rejection.whole_source) == ("too_large", True)
    assert "--max-source-bytes" in rejection.reason


@pytest.mark.parametrize("start", [b'{"text": "', b"<rss><item>", b"id,text\n1,", b"The ", b"\0", b"<html>"])
def test_a_gzip_bomb_is_refused_in_little_memory(read, start):
    bomb = gzip.compress(start) + gzip.compress(start[-1:] * 2**20) * 2000
    read("<html><p>It loads the libraries.</p></html>")
    tracemalloc.start()
    try:
        entries = read(bomb, max_source_bytes=2**25)
        assert tracemalloc.get_traced_memory()[1] < 2**23
    finally:
        tracemalloc.stop()
    assert codes(entries) == ["too_large"]


def test_a_page_with_too_many_elements(read):
    (rejection,) = read("<html>" + "<p>It is.</p>" * 20, max_page_elements=10)
    assert "--max-page-elements" in rejection.reason


def test_a_line_too_long_to_hold_is_passed_over(read):
    entries = read(FILES["json lines"](["It opens.", LONG * 100, "It shuts."]), max_feed_bytes=1000)
    assert codes(entries) == ["ok", "too_large", "ok"]


@pytest.mark.parametrize("depth", [300, 100_000])
def test_nesting(read, depth):
    good, deep = '{"text": "It opens."}', '{"text": "It is deep.", "x": ' + "[" * depth + "]" * depth + "}"
    item = "<item><description>It opens.</description>{}</item>"
    feed = "<rss>" + item.format("<x>" * depth + "</x>" * depth) + item.format("") + "</rss>"
    for content in (f"{deep}\n{good}", f"[{deep}, {good}]", feed):
        entries = read(content)
        assert codes(entries) == ["too_large", "ok"]
        assert "--max-nesting" in entries[0].reason
    assert codes(read("<html><body>" + "<div>" * depth + "It is deep.")) == ["too_large"]


@pytest.mark.parametrize(
    "entities",
    [
        "".join(f'<!ENTITY e{n} "{f"&e{n + 1};" * 10}">' for n in range(30)) + '<!ENTITY e30 "ha">',
        "".join(f'<!ENTITY e{n} "{f"&e{n + 1};" * 10}">' for n in range(30)) + '<!ENTITY e30 "">',
        f'<!ENTITY e0 "{"a" * 20_000}">',
        '<!ENTITY e0 "&e0;">',
    ],
    ids=["nested", "nested and empty", "repeated", "endless"],
)
def test_entity_expansion(read, entities):
    (rejection,) = read(f"<!DOCTYPE rss [{entities}]><rss><item><title>{'&e0;' * 100}</title></item></rss>")
    assert (rejection.reason_code, "--max-entity-bytes" in rejection.reason) == ("too_large", True)


@pytest.mark.parametrize("kind", FILES)
def test_an_article_of_a_million_characters_is_whole(read, kind):
    text = ("The tide came in. " * 56_000).strip()
    assert [entry.text for entry in read(FILES[kind]([text]))] == [text]


@pytest.mark.parametrize(
    "setting",
    [
        {"encoding": "klingon"},
        {"timezone": "Mars/Base"},
        {"date_order": "ydm"},
        {"retries": -1},
        {"connections": 0},
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(SettingError, match=next(iter(setting))):
        SourceSettings(**setting)


def read_as_content(folder, content, name="random"):
    """Not through `read_source`: random text must never be taken for a list of places to fetch."""
    (folder / name).write_bytes(content)
    entries = list(read_local(Source(str(folder / name))))
    for entry in entries:
        assert entry.text.strip() if isinstance(entry, Article) else entry.reason
        for value in vars(entry).values():
            assert not isinstance(value, str) or b"\0" not in value.encode()
    return entries


PIECES = [*"<>&;\"',\t\n\r\0{}[]:\\ \ud800é", "<p>", "</p>", "<a href='", "<!--", "-->", "<![CDATA[", "&#0;"]
PIECES += [
    "&#xD800;",
    "&amp;",
    "<item>",
    "</item>",
    "<![if",
    "<?",
    "The tide ",
    "â€",
    "Read more",
    '{"text":',
]
messy_text = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=12).map("".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | messy_text,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["text", "x"]), inner),
    max_leaves=4,
)


@settings(max_examples=80)
@given(st.sampled_from(sorted(FILES)), st.lists(messy_text, min_size=1, max_size=5), st.booleans())
def test_every_record_is_accounted_for(tmp_path_factory, kind, texts, packed):
    content = FILES[kind]([LONG, *texts]).encode(errors="surrogatepass")
    entries = read_as_content(tmp_path_factory.getbasetemp(), gzip.compress(content) if packed else content)
    assert len({entry.location for entry in entries}) == len(entries) == len(texts) + 1


@settings(max_examples=30)
@given(
    st.lists(
        st.fixed_dictionaries({}, optional=dict.fromkeys(["id", "url", "title", "date", "body"], values))
    )
)
def test_fields_may_hold_anything(tmp_path_factory, rows):
    content = json.dumps([{"text": "It opens."}, *rows]).encode()
    assert len(read_as_content(tmp_path_factory.getbasetemp(), content)) == len(rows) + 1


@settings(max_examples=80)
@given(st.lists(st.binary(max_size=30)))
def test_every_damaged_line_is_accounted_for(tmp_path_factory, lines):
    lines = [FILES["json lines"]([LONG]).encode()] + [b'{"' + b"".join(line.splitlines()) for line in lines]
    entries = read_as_content(tmp_path_factory.getbasetemp(), b"\n".join(lines), "random.jsonl")
    assert {entry.location.rpartition(" ")[2] for entry in entries} == {str(n + 1) for n in range(len(lines))}


@settings(max_examples=150)
@given(
    st.sampled_from(
        [*(make(["It opens.", "It shuts."]) for make in FILES.values()), "<html><p>It is.</p></html>"]
    ),
    st.sampled_from(["utf-8", "utf-16"]),
    st.lists(
        st.tuples(st.integers(0, 200), st.integers(0, 20), st.binary(max_size=4) | messy_text), max_size=4
    ),
)
def test_no_damage_crashes_a_reader(tmp_path_factory, original, encoding, edits):
    content = bytearray(original.encode(encoding))
    for start, length, patch in edits:
        content[start : start + length] = (
            patch if isinstance(patch, bytes) else patch.encode(errors="replace")
        )
    entries = read_as_content(tmp_path_factory.getbasetemp(), bytes(content))
    assert edits or set(codes(entries)) == {"ok"}
