"""The articles in this file are invented."""

import io
import json

import pytest

from compressor.syntax import count_words
from summarizer import Settings, summarize
from tasks.cli import main

ARTICLE = (
    "The city council voted on Monday to close the old bridge after engineers found cracks in two piers. "
    "Drivers will have to use a ferry until the repairs are finished in the spring. "
    "Shop owners in the café district fear that they will lose many of their customers."
)


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, piped=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped)))
        code = main(["summarize", "--parser", "spacy", *map(str, arguments)])
        return code, capsys.readouterr().out

    return run


def test_a_file_gives_what_the_python_interface_gives(run, tmp_path):
    path = tmp_path / "article.txt"
    path.write_text(ARTICLE, encoding="utf-8")
    expected = summarize(ARTICLE, settings=Settings(parser="spacy"))
    assert run(path) == (0, expected.text + "\n")
    assert run(path, "--brief") == (0, expected.brief.text + "\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_standard_input_is_read_as_a_file_is(run, encoding):
    assert run("-", "--brief", "--brief-words", 60, piped=ARTICLE.encode(encoding)) == (0, ARTICLE + "\n")


def test_the_budget_is_a_flag(run):
    code, output = run("-", "--brief", "--brief-words", 15, piped=ARTICLE.encode())
    assert code == 0
    assert 5 <= count_words(output) <= 15


def test_a_saved_page_gives_its_article(run, tmp_path):
    path = tmp_path / "page.html"
    page = "<!doctype html><html><head><meta charset=utf-8><title>Bridge</title></head><body>"
    page += f"<nav><a href=/>Home</a></nav><article><p>{ARTICLE}</p></article></body></html>"
    path.write_text(page, encoding="utf-8")
    assert run(path, "--brief", "--brief-words", 60) == (0, ARTICLE + "\n")


def test_a_bad_row_is_reported_and_the_others_are_printed_under_their_titles(run, caplog):
    rows = [
        json.dumps({"title": "Bridge", "text": "The bridge closed."}),
        "{broken",
        json.dumps({"id": "b", "text": "The road opened."}),
    ]
    output = "# Bridge\n\nThe bridge closed.\n\n# b\n\nThe road opened.\n"
    assert run("-", "--brief", piped="\n".join(rows).encode()) == (1, output)
    (message,) = caplog.messages
    assert "standard input" in message and "2" in message


def test_a_missing_file_and_empty_input_are_errors(run, tmp_path, caplog):
    assert run(tmp_path / "absent.txt") == (1, "")
    assert run("-") == (1, "")
    assert "absent.txt" in caplog.messages[0]
    assert "standard input" in caplog.messages[1]


def test_it_reads_with_the_settings_of_the_job(run, caplog):
    text = "Die alte Brücke wird am Montag geschlossen, weil die Ingenieure Risse gefunden haben."
    row = json.dumps({"meldung": text}).encode()
    assert run("-", "--brief", "--text-field", "meldung", piped=row) == (1, "")
    assert "--language-check false" in caplog.text
    assert run("-", "--brief", "--text-field", "meldung", "--language-check", "false", piped=row) == (
        0,
        text + "\n",
    )


def test_a_budget_without_a_brief_is_pointed_out(run, caplog):
    assert run("-", "--brief-words", 15, piped=ARTICLE.encode())[0] == 0
    assert "add --brief" in caplog.text
