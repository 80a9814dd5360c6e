"""explain, verify, report and export, on a run of the real job."""

import csv
import json
import sqlite3
import uuid
from contextlib import closing
from datetime import date
from pathlib import Path

import feedparser
import luigi
import pytest

from tasks import SummarizeCorpus
from tasks.cli import main
from tasks.report import ReportRun

STORIES = {
    "ferry": "The old ferry finally returned to service on Monday after a long and costly refit. "
    "Passengers queued along the quay from early in the morning.",
    "otters": "Otters, which are shy, have been seen upriver for the first time in nearly forty years.",
}


def summarize(folder, stories, **options):
    source = folder / "wire.jsonl"
    source.write_text(
        "".join(json.dumps({"id": name, "text": text}) + "\n" for name, text in stories.items())
    )
    database = f"sqlite:///{folder}/bluepencil.db"
    task = SummarizeCorpus(
        source=source, database=database, parser="spacy", invocation=uuid.uuid4().hex, **options
    )
    assert luigi.build([task], local_scheduler=True, log_level="WARNING")


def sql(statement):
    with closing(sqlite3.connect("bluepencil.db")) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Its settings are not the defaults, and its last run has nothing new."""
    folder = tmp_path_factory.mktemp("run")
    for _ in range(2):
        summarize(folder, STORIES | {"photos": ""}, rate=0.6, brief_words=12)
    return folder / "bluepencil.db"


@pytest.fixture
def command(original, tmp_path, monkeypatch, capsys):
    """Runs `bluepencil` beside a copy of the database, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")
    with closing(sqlite3.connect(original)) as source, closing(sqlite3.connect("bluepencil.db")) as copy:
        source.backup(copy)

    def command(*arguments, code=0):
        capsys.readouterr()
        assert main(arguments) == code
        return " ".join("".join(capsys.readouterr()).split())

    return command


def test_a_text_is_explained_without_a_database(command):
    text = command("explain", STORIES["otters"], "--parser", "spacy", "--rate", "0.5")
    for part in ("Source", "[-", "keeps at most 50%", "Proved optimal", "Constraints", "Features", "(root)"):
        assert part in text


def test_a_stored_article_is_explained_with_the_settings_of_its_run(command):
    text = command("explain", "--external-id", "ferry")
    assert text == command("explain", "--article", "1") == command("explain", "--document", "1")
    assert "The same as today's" in text and "Today" not in text
    assert text.count("keeps at most 60%") == text.count("Features") == 2
    for (output,) in sql("SELECT compressed_text FROM sentence_audit WHERE document_id = 1"):
        assert f"Output {output}" in text
    assert f"Brief {sql('SELECT brief FROM article_summaries WHERE document_id = 1')[0][0]}" in text
    assert "Sentence 0" not in command("explain", "--article", "1", "--sentence", "1")


def test_a_brief_is_explained_alone(command):
    text = command("explain", "--article", "1", "--brief")
    assert "Sentence 0" not in text and "from 0" in text and "of 12 words" in text
    text = command("explain", STORIES["ferry"], "--parser", "spacy", "--brief", "--brief-words", "16")
    assert "of 16 words" in text and "Left out" in text and "Features" not in text
    sql("UPDATE brief_parts SET text = 'Ferry.'")
    assert "comes out otherwise" in command("explain", "--article", "1", "--brief")


def test_an_untouched_run_verifies(command):
    text = command("verify")
    assert "run 1" in text and "is the same as today's" in text
    assert "2 of 2 articles again (3 sentences): no differences" in text
    assert "1 of 2 articles" in command("verify", "--sample", "1")


def test_a_feeds_own_rate_is_honoured(command, tmp_path):
    sql("UPDATE documents SET rate = 0.6")
    sql("UPDATE runs SET settings = json_set(settings, '$.rate', 0.9)")
    assert "no differences" in command("verify")
    assert "keeps at most 60%" in command("explain", "--article", "2")


def test_another_signature_and_other_results_are_said_plainly(command):
    sql("UPDATE runs SET signature = replace(signature, 'version=', 'version=old-')")
    text = command("verify")
    assert "differs from today's" in text and "version was old-" in text and "no differences" in text
    sql("UPDATE sentences SET compressed_text = 'Otters have been.' WHERE source_text LIKE 'Otters%'")
    sql("UPDATE results SET brief = 'Ferry.' WHERE document_id = 1")
    text = command("verify", code=1)
    assert "Document 2, sentence 0, output stored: Otters have been. now:" in text
    assert "Document 1, brief stored: Ferry." in text and "2 with differences" in text
    text = command("explain", "--article", "2")
    assert "Differs from today's: version was old-" in text
    assert "Output Otters have been." in text and "comes out otherwise" in text and "Features" not in text


def test_a_run_whose_files_are_gone_is_explained_from_its_audit(command):
    sql("UPDATE runs SET settings = json_set(settings, '$.model', 'gone.npz')")
    text = command("explain", "--article", "2")
    assert "cannot be solved again: model is 'gone.npz'" in text and "[-" in text and "Tree" in text
    assert "gone.npz" in command("verify", code=1)
    sql("UPDATE runs SET settings = json_set(settings, '$.model', 'joint', '$.rates', 'gone.toml')")
    text = command("verify", code=1)
    assert f"there is no {Path('gone.toml').absolute()}" in text and "start in the job's folder" in text


def test_a_run_can_be_audited_without_its_tokens_but_not_once_it_is_pruned(command):
    command("prune", "--token-audit-before", "2999-01-01")
    assert sql("SELECT count(*) FROM token_audit") == [(0,)]
    assert "no differences" in command("verify")
    assert "Features" in command("explain", "--article", "2")
    assert "No token audit is stored" in command("report", "-o", "-")
    command("prune", "--runs-before", "2999-01-01")
    for name in ("verify", "report", "export"):
        assert "has been pruned" in command(name, code=1)
    assert "no summary with article_id 2" in command("explain", "--article", "2", code=1)


def test_the_format_of_an_export_follows_its_suffix(command):
    expected = sql("SELECT summary, brief FROM article_summaries ORDER BY document_id")
    for name in ("run.jsonl", "run.csv", "feeds/run.atom"):
        assert command("export", "-o", name) == ""
    lines = map(json.loads, Path("run.jsonl").read_text(encoding="utf-8").splitlines())
    with Path("run.csv").open(encoding="utf-8-sig", newline="") as file:
        for rows in (lines, csv.DictReader(file)):
            assert [(row["summary"], row["brief"]) for row in rows] == expected
    entries = feedparser.parse(Path("feeds/run.atom").read_bytes()).entries
    assert sorted(entry.content[0].value for entry in entries) == sorted(brief for _, brief in expected)


def test_an_export_takes_several_runs_or_warns_of_those_that_it_leaves(command, tmp_path, caplog):
    def exported(*flags):
        command("export", "-o", "out.jsonl", *flags)
        return [json.loads(line)["external_id"] for line in Path("out.jsonl").read_text().splitlines()]

    for name, day in (("library", 3), ("school", 4), ("market", 4)):
        story = {name: f"The town {name} will stay open late on Fridays."}
        summarize(tmp_path, story, date=date(2999, 1, day))
    assert exported("--days", "1") == ["school", "market"]
    assert exported("--days", "2") == ["library", "school", "market"]
    assert exported("--days", "2", "--date", "2999-01-03") == ["library"]
    assert len(exported("--days", "9" * 12)) == 5
    assert "earlier runs" not in caplog.text
    assert exported() == ["market"]
    assert "earlier runs of 2999-01-04 have articles too" in caplog.text


def test_a_feed_never_undoes_a_correction(command, tmp_path):
    summarize(tmp_path, {"otters": STORIES["otters"].replace("forty", "sixty")})
    command("export", "--run", "1", "-o", "old.atom")
    briefs = [entry.content[0].value for entry in feedparser.parse(Path("old.atom").read_bytes()).entries]
    assert sorted(briefs) == sorted(brief for (brief,) in sql("SELECT brief FROM article_summaries"))
    assert "sixty" in " ".join(briefs)


def test_an_export_keeps_the_mode_of_its_file_and_warns_of_a_strange_suffix(command, caplog):
    path = Path(f"{sql('SELECT run_date FROM run_log')[0][0][:4]}.tsv")
    path.touch(0o600)
    command("export", "-o", "{date:%Y}.tsv")
    assert path.stat().st_size and path.stat().st_mode & 0o777 == 0o600
    assert ".tsv is no suffix of a format" in caplog.text


def test_the_task_writes_the_commands_report_and_knows_when_it_is_stale(command, tmp_path):
    assert command("report") == "bluepencil-report-1.html"
    html = Path("bluepencil-report-1.html").read_text(encoding="utf-8")
    assert html.count("<article") == 2 and "Rejected inputs: 1 empty" in html
    task = ReportRun(path="latest.html")
    assert luigi.build([task], local_scheduler=True, log_level="WARNING") and task.complete()
    assert Path("latest.html").read_text(encoding="utf-8") == html
    summarize(tmp_path, {"library": "The town library will stay open late on Fridays."})
    assert not task.complete()
    assert ReportRun(path="latest.html", run_id=1).complete()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("report --run 9", "has no run 9"),
        ("report --database sqlite:///none.db", "missing or empty"),
        ("export --date 2001-01-01", "no run dated 2001-01-01"),
        ("export -o bluepencil.db", "is the database itself"),
        ("export --days 0", "days is 0"),
        ("export -o .", "cannot write ."),
        ("export --feed-url briefs", "feed_url is 'briefs'"),
        ("verify --run 2", "it summarized no articles"),
        ("verify --sample 0", "sample is 0"),
        ("explain --article 9", "no summary with article_id 9"),
        ("explain --article 1 --sentence 2", "positions 0 to 1"),
        ("explain --article 1 --rate 0.5", "its run's settings"),
        ("explain 1 --database sqlite:///bluepencil.db", "give --article"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(command, tmp_path, arguments, message):
    assert message in command(*arguments.split(), code=1)
    assert all(path.name.startswith("bluepencil.db") for path in tmp_path.iterdir())
    assert sql("SELECT count(*) FROM article_summaries") == [(2,)]


def test_an_exports_name_may_hold_the_run(command):
    command("export", "-o", "night-{run}.csv")
    assert "ferry" in Path("night-1.csv").read_text(encoding="utf-8-sig")


def test_a_later_run_that_only_failed_is_pointed_out(command, tmp_path, caplog):
    command("report")
    assert "later run" not in caplog.text
    database = f"sqlite:///{tmp_path}/bluepencil.db"
    task = SummarizeCorpus(source=tmp_path / "gone.rss", database=database, invocation=uuid.uuid4().hex)
    luigi.build([task], local_scheduler=True, log_level="CRITICAL")
    assert command("report") == "bluepencil-report-1.html"
    assert "the later run 3 had failures" in caplog.text


def test_a_files_name_in_place_of_a_text_is_pointed_out(command, caplog):
    command("explain", "bluepencil.db")
    assert "pipe it in" in caplog.text


def test_an_article_without_a_brief_says_so(command, tmp_path):
    summarize(tmp_path, {"table": "| Port | Ships |\n| Oslo | 12 |\n| Bergen | 9 |"}, brief_words=3)
    assert "Brief None: the article has no sentence" in command("explain", "--external-id", "table")
