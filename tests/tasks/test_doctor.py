import sys

from tasks.cli import main
from tests.jobs import Process


def test_it_checks_what_luigi_cfg_names_and_creates_nothing(tmp_path):
    (tmp_path / "luigi.cfg").write_text(
        "[SummarizeCorpus]\ndatabase = sqlite:///news.db\nparser = spacy\nrates = light\nsolver = guess\n"
    )
    with Process(tmp_path, sys.executable, "-m", "tasks.cli", "doctor", "--solver", "auto") as doctor:
        report = doctor.ends_with(0)
    assert f"{tmp_path}/news.db" in report
    assert "rates=light" in report
    assert "compressed a trial sentence" in report
    assert not (tmp_path / "news.db").exists()


def test_it_reports_every_fault(tmp_path, capsys):
    flags = ["--database", f"sqlite:///{tmp_path}/missing/news.db", "--parser", "spacy"]
    assert main(["doctor", *flags, "--language-model", str(tmp_path / "gone.arpa")]) == 1
    folder, model = (line for line in capsys.readouterr().out.splitlines() if line.startswith("FAILED"))
    assert "missing does not exist" in folder
    assert "gone.arpa" in model
