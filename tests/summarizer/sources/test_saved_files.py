"""The same two articles, however people save them."""

import csv
import gzip
import io
import json
from datetime import UTC, datetime
from html import escape

import pytest

ROWS = [
    {
        "id": "1",
        "title": "Café opens",
        "date": "2026-12-25T08:00:00Z",
        "text": "It’s open, and “busy”.\n\nTea is £2.",
    },
    {"id": "2", "title": "Fish & chips", "date": "2026-12-03T09:30:00Z", "text": 'They said "no"; it fell.'},
]
EXPECTED = [(row["id"], row["title"], datetime.fromisoformat(row["date"]), row["text"]) for row in ROWS]


def dump(value, **options):
    return json.dumps(value, ensure_ascii=False, **options)


def table(delimiter=",", header=tuple(ROWS[0])):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter, lineterminator="\n").writerows([header, *map(dict.values, ROWS)])
    return output.getvalue()


def feed(declared):
    items = "".join(
        f"<item><guid isPermaLink='false'>{row['id']}</guid><title>{escape(row['title'])}</title>"
        f"<pubDate>{row['date']}</pubDate><description>{escape(row['text'])}</description></item>"
        for row in ROWS
    )
    return f'<?xml version="1.0"{declared}?>\n<rss version="2.0"><channel>{items}</channel></rss>'


def json_feed():
    names = {"date": "date_published", "text": "content_text"}
    items = [{names.get(name, name): value for name, value in row.items()} for row in ROWS]
    return {"version": "https://jsonfeed.org/version/1.1", "description": "All the news.", "items": items}


FORMATS = {
    "json lines": "\n".join(map(dump, ROWS)),
    "json": dump(ROWS),
    "indented json": dump(ROWS, indent=2),
    "jq": "\n".join(dump(row, indent=2) for row in ROWS),
    "envelope": dump({"status": "ok", "response": {"docs": ROWS}}),
    "a row a line": '{"articles": [\n' + ",\n".join(map(dump, ROWS)) + "\n]}",
    "by id": dump({row["id"]: {name: row[name] for name in ("title", "date", "text")} for row in ROWS}),
    "json feed": dump(json_feed(), indent=1),
    "json feed on a line": dump(json_feed()),
    "csv": table(),
    "semicolons": "sep=;\n" + table(";"),
    "tsv": table("\t"),
    "title and empty rows": "Text of the news, December,,\n\n"
    + table().replace("\n2,", "\n,,,\n\n2,")
    + ",,,\n",
    "synonyms": table(header=("GUID", " Headline ", "Pub Date", "BODY")),
    "more synonyms": table(header=("Article ID", "TITLE", "published_at", "Article")),
    "rss": feed(""),
    "rss said to be utf-8": feed(' encoding="UTF-8"'),
    "rss said to be latin-1": feed(' encoding="ISO-8859-1"'),
    "rss said to be utf-16": feed(' encoding="UTF-16"'),
}
SAVINGS = {
    "utf-8": str.encode,
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_and_saving_gives_the_same_articles(read, name):
    for saving, save in SAVINGS.items():
        entries = read(save(FORMATS[name]))
        assert [getattr(entry, "reason", None) for entry in entries] == [None, None], saving
        assert [(one.id, one.title, one.published_at, one.text) for one in entries] == EXPECTED, saving


def test_content_outranks_the_suffix(read):
    assert [one.id for one in read(FORMATS["rss"], "news.csv") + read(table(), "news.json")] == ["1", "2"] * 2


def test_a_remark_above_json_and_an_id_saved_as_a_decimal(read):
    (article,) = read('// December\n[\n {\n "id": 12.0, "text": "It is back."\n }\n]', "news.json")
    assert article.id == "12"


def test_files_in_two_encodings_may_be_joined(read):
    line = dump(ROWS[0]) + "\n"
    entries = read(line.encode("cp1252") + line.encode("utf-8-sig"))
    assert [entry.text for entry in entries] == [ROWS[0]["text"]] * 2


def test_other_encodings_are_declared_detected_or_set(read):
    text = "The mayor of Łódź was there."
    item = f'<?xml version="1.0" encoding="cp1250"?><rss><item><description>{text}</description></item></rss>'
    assert read(item.encode("cp1250"))[0].text == text
    assert read(text.encode("cp1250"), encoding="cp1250")[0].text == text
    text = "The café’s owner said that she wouldn’t sell it, and called the offer “naïve” — again."
    assert read(text.encode("mac-roman"))[0].text == text


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("<p>It is <b>big</b>.</p><p>It&rsquo;s red.</p>", "It is big.\n\nIt’s red."),
        ("Fish &amp; chips at the caf&#233;.", "Fish & chips at the café."),
        ("If a<b and c>d, see /list?x=1&copy=2.", "If a<b and c>d, see /list?x=1&copy=2."),
        ("Itâ€™s the cafÃ©.", "It’s the café."),
        ("Nul\0 and \ud800.", "Nul and \ufffd."),
        (["One is here.", "Two is there."], "One is here.\n\nTwo is there."),
        ({"rendered": "<p>It is wrapped.</p>"}, "It is wrapped."),
        ("A stray <script> tag broke it. It is mended.", "A stray <script> tag broke it. It is mended."),
        ("A stray\xa0<style>\xa0tag broke it.", "A stray\xa0<style>\xa0tag broke it."),
        ("<p>A stray <!-- mark or <title> tag broke it.</p>", "A stray <!-- mark or <title> tag broke it."),
        ("It is <script> go() </script>big <!-- and so on -->now.", "It is big now."),
        ("<p>It is big.</p><script> go(", "It is big."),
    ],
    ids=range(12),
)
def test_inside_a_field(read, written, text):
    assert read(json.dumps({"Content": written}))[0].text == text


def test_a_very_long_cell(read):
    text = "The tide came in, and went out.\n" * 32_000 + "It stopped."
    assert [entry.text for entry in read(f'id,text\n1,"{text}"\n2,It is short.')] == [text, "It is short."]


def places(entries):
    return [(entry.location.rpartition(", ")[2], getattr(entry, "reason_code", "ok")) for entry in entries]


def test_a_bad_line_does_not_stop_the_others(read):
    lines = ["{oops", '{"id": 0, "text": "It opens."}', "", "[1]", '{"other": "x"}', '{"text": 5}']
    entries = read("\n".join([*lines, '{"text": " "}', '{"text": "It is cut', '{"text": "It shuts."}']))
    codes = ["malformed", "ok", *["malformed"] * 3, "empty", "malformed", "ok"]
    assert places(entries) == [
        (f"line {n}", code) for n, code in zip((1, 2, *range(4, 10)), codes, strict=True)
    ]
    assert entries[1].id == "0"


def test_a_bad_item_does_not_stop_the_others(read):
    entries = read(
        '[{"text": "It opens."}, {"text": "A "quote" here."}, {"text": "It shuts."}, {"text": "It is cu'
    )
    assert places(entries) == [(f"item {n}", code) for n, code in enumerate(["ok", "malformed"] * 2, 1)]


def test_a_bad_row_does_not_stop_the_others(read):
    entries = read(
        'id,text\n1,"It is not closed.\n2,It opens.\n3,"It is, so."\n4,It is, spilt.\n5\n6,\n7,It shuts.'
    )
    codes = ["malformed", "ok", "ok", "malformed", "malformed", "empty", "ok"]
    assert places(entries) == [(f"line {n}", code) for n, code in enumerate(codes, 2)]


def test_tsv_need_not_quote(read):
    texts = ['"No," she said.', '"It opens', 'and it shuts"']
    entries = read("id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts)))
    assert [entry.text for entry in entries] == texts


@pytest.mark.parametrize(
    "content",
    [
        "id,title,copy\n1,Ferry,The ferry is back now.",
        "id,body,content,copy\n1,It is one of two.,It is the other one.,The ferry is back now.",
        '{"copy": "The ferry is back now."}',
    ],
)
def test_a_doubt_about_the_text_names_the_setting_that_settles_it(read, content):
    (rejection,) = read(content)
    assert (rejection.reason_code, "--text-field" in rejection.reason) == ("malformed", True)
    assert read(content, text_field="Copy")[0].text == "The ferry is back now."


def test_the_text_field_may_be_nested(read):
    assert read('[{"fields": {"copy": "It is back."}}]', text_field="fields.copy")[0].text == "It is back."


def test_a_summary_serves_as_a_teaser(read):
    full, teaser = read("title,summary,body\nA,It is short.,It is the whole.\nB,It is short.,")
    assert [(one.text, one.teaser) for one in (full, teaser)] == [
        ("It is the whole.", False),
        ("It is short.", True),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "[Updated] The ferry is back.",
        "The title, text, and date of the bill were changed.\n\nIt passed.",
        "Story\n\nThe ferry is back.",
        "The ferry is back.\nhttps://news.example/ferry",
        '"It is back," she said.',
    ],
)
def test_plain_text_is_not_taken_for_another_format(read, text):
    assert [entry.text for entry in read(text)] == [text]


@pytest.mark.parametrize(
    "written",
    [
        *("2026-12-25T09:30:00+01:00", "2026-12-25 08:30", "2026/12/25 08:30:00 UTC", "20261225T083000Z"),
        *("Fri, 25 Dec 2026 03:30:00 EST", "Friday, December 25th, 2026 at 3:30 a.m. ET", "25-Dec-26 08:30"),
        *("25.12.2026 09:30 CET", "12/25/2026 8:30 AM", "25/12/26 08:30", "25 December 2026 19:30 AEDT"),
        *("Fri Dec 25 2026 09:30:00 GMT+0100 (Central European Time)", "46381.3541667"),
        *(1798187400, 1798187400000),
    ],
)
def test_dates(read, written):
    (article,) = read(json.dumps({"text": "It is back.", "date": written}))
    assert article.published_at == datetime(2026, 12, 25, 8, 30, tzinfo=UTC)


def test_the_order_of_day_and_month_is_never_guessed(read, caplog):
    rows = "date,text\n03/04/2026,It is back.\n"
    assert read(rows)[0].published_at is None
    assert "line 2" in caplog.text and "--date-order" in caplog.text
    assert read(rows, date_order="mdy")[0].published_at.month == 3
    assert read(rows + "25/04/2026,It is gone.")[0].published_at.month == 4


@pytest.mark.parametrize(
    "written", ["soon", "December 2026", "0001-01-01T00:00+05:00", "25 Dec 2026 14:00 IST"]
)
def test_an_unreadable_date_is_left_out_with_a_warning(read, caplog, written):
    assert read(json.dumps({"text": "It is back.", "date": written}))[0].published_at is None
    assert "without their date" in caplog.text


@pytest.mark.parametrize("written", ["25 Dec 2026 14:00 IST", "2026-12-25 14:00"])
def test_the_time_zone_setting(read, written):
    (article,) = read(json.dumps({"text": "It is back.", "date": written}), timezone="Asia/Kolkata")
    assert article.published_at == datetime(2026, 12, 25, 8, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Le maire a démissionné hier soir.", "French"),
        ("Die Fähre ist seit Montag wieder in Betrieb.", "German"),
        ("De veerboot vaart sinds maandag weer, na een lange reparatie.", "Dutch"),
        ("Паром снова ходит с понедельника.", "Russian"),
        ("渡轮已于星期一恢复服务。", "Chinese"),
    ],
)
def test_another_language_is_set_aside(read, text, language):
    (rejection,) = read(text)
    assert (rejection.reason_code, language in rejection.reason) == ("not_english", True)
    assert read(text, language_check=False)[0].text == text


@pytest.mark.parametrize(
    "text",
    [
        "Café opens.",
        "Anand Rao met Priya Nair.",
        "POLICE ARREST MAN AFTER CHASE",
        "José Núñez beats São Paulo rival",
    ],
)
def test_short_english_is_not(read, text):
    assert read(text)[0].text == text


def test_a_page_runs_from_its_first_sentence_to_its_last(read):
    story = [
        f"The ferry made crossing number {n} on Monday, and the café on board was busy all day."
        for n in range(8)
    ]
    page = f"""<!DOCTYPE html><html><head><meta charset="iso-8859-1"><title>Ferry returns</title>
        <link rel="canonical" href="https://news.example/ferry">
        <meta property="article:published_time" content="2026-12-25T09:30:00+01:00"></head>
        <body><nav><a href="/">Home</a></nav><article><h1>Ferry returns</h1>
        <ul><li>25 December 2026</li><li>12 comments</li></ul><h2>{story[0]}</h2>
        {"".join(f"<p>{paragraph}</p>" for paragraph in story[1:])}
        <p>Loading the tides ...</p></article></body></html>"""
    (article,) = read(page)
    assert (article.text, article.title, article.url) == (
        "\n\n".join(story),
        "Ferry returns",
        "https://news.example/ferry",
    )
    assert article.published_at == datetime(2026, 12, 25, 8, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"%PDF-1.7", "PDF"), (b"PK\x03\x04", "ZIP"), (bytes(range(256)), "not text"), (b"\x1f\x8bno", "gzip")],
    ids=range(4),
)
def test_a_file_of_another_kind_is_one_rejection(read, content, cause):
    (rejection,) = read(content)
    assert (rejection.reason_code, rejection.whole_source, cause in rejection.reason) == (
        "malformed",
        True,
        True,
    )


def test_gzip_that_breaks_off_gives_its_whole_rows(read):
    rows = "id,text\n" + "".join(f"{n},It is row {n**5} of the table.\n" for n in range(2000))
    *articles, last = read(gzip.compress(rows.encode())[:-300])
    assert len(articles) > 1500 and all(article.text.endswith("table.") for article in articles)
    assert ("breaks off" in last.reason, last.whole_source) == (True, False)
