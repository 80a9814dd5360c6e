import io
import json
import os
import subprocess
import sys

import pytest

from tasks.cli import main

TEXT = "The old ferry, which was built in 1962, sailed again on Monday after a long and costly refit."


@pytest.fixture
def command(monkeypatch, capsys):
    def run(*arguments, given=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
        code = main(["compress", "--parser", "spacy", *arguments])
        return code, capsys.readouterr().out

    return run


def as_lines(*rows):
    return "".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows)


def test_text_comes_from_the_argument_or_standard_input(command):
    code, printed = command(TEXT)
    assert code == 0
    assert "ferry" in printed
    assert len(printed) < len(TEXT)
    assert command(given=TEXT.encode()) == command("-", given=TEXT.encode("utf-16")) == (0, printed)


def test_rows_come_back_in_order(command):
    rows = as_lines(
        {"id": "a", "doc": 1, "tokens": ["The", "old", "ferry", "sailed", "again", "."], "length": 4},
        {"id": 2, "text": f"{TEXT} {TEXT}"},
        {"id": "c", "doc": 1, "text": TEXT, "length": 10.0},
    )
    code, printed = command("--jsonl", "--constraints", "none", given=rows.encode("utf-8-sig"))
    answers = [json.loads(line) for line in printed.splitlines()]
    assert (code, [answer["id"] for answer in answers]) == (0, ["a", 2, "c"])
    assert [sum(answers[0]["keep"]), sum(answers[2]["keep"])] == [4, 10]
    assert answers[1]["tokens"].count("ferry") == 2
    for answer in answers:
        assert {"text", "score", "solve_ms"} <= answer.keys()
        assert (answer["status"], len(answer["keep"])) == ("optimal", len(answer["tokens"]))


def test_a_bad_row_is_answered_by_line_and_stops_no_other(command):
    bad = ["{oops", "[1]", {"text": TEXT}, {"id": 4}, {"id": 5, "tokens": ["a", " "]}]
    bad += [{"id": 6, "text": TEXT, "length": 99}, {"id": 7, "text": TEXT, "length": "3"}]
    code, printed = command("--jsonl", given=as_lines(*bad, {"id": 8, "text": TEXT}).encode())
    *errors, good = map(json.loads, printed.splitlines())
    assert code == 1
    assert [error["error"].partition(":")[0] for error in errors] == [f"line {n}" for n in range(1, 8)]
    assert "ferry" in good["text"]


def test_an_ascii_locale_still_prints_the_text():
    given = '"Zoë sailed," he said.'.encode()
    command = [sys.executable, "-m", "tasks.cli", "compress", "--parser", "spacy", "--rate", "1"]
    printed = subprocess.check_output(command, input=given, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert printed.strip() == given


def test_no_text_is_an_error(command):
    assert command(" ") == (1, "")


@pytest.mark.parametrize(
    ("corpus", "unigrams", "fourgrams"), [("written", 82.0, 48.0), ("broadcast", 85.5, 54.5)]
)
def test_the_shipped_model_holds_its_scores(command, shared, tmp_path, corpus, unigrams, fourgrams):
    scorer, gold = [sys.executable, shared / "tools/score.py"], shared / f"corpora/{corpus}/test.jsonl"
    request = subprocess.check_output([*scorer, "request", gold])
    (tmp_path / "out.jsonl").write_text(command("--jsonl", "--constraints", "none", given=request)[1])
    words = subprocess.check_output([*scorer, "sentences", gold, tmp_path / "out.jsonl"], text=True).split()
    assert float(words[words.index("f1_1") + 1]) >= unigrams
    assert float(words[words.index("f1_4") + 1]) >= fourgrams
