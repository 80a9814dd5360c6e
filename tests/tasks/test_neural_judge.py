"""`--judge neural`, as users meet it. The news is invented."""

import sys

import pytest

from compressor.errors import ModelError, SettingError
from db.runs import dump_settings, load_settings
from summarizer import Settings, compress
from summarizer.pipeline import Summarizer
from tasks.cli import main
from tests.jobs import COMMAND, STORIES, Job, Process, write_source

TEXT = "On Monday, the shop sold refurbished phones."


def settings(**others):
    return Settings(parser="spacy", judge="neural", **others)


def test_it_stops_a_harmful_cut_and_allows_a_harmless_one():
    (found,) = compress(TEXT, settings=settings(rate=0.3)).sentences
    assert found.text == "The shop sold refurbished phones."
    assert {token.text: token.reason for token in found.tokens}["refurbished"] == "risky-cut"


def test_a_sentence_with_nothing_to_judge_stays_whole():
    assert compress("It rained.", settings=settings()).text == "It rained."


def test_two_workers_use_it_and_verify_agrees(tmp_path, capsys):
    job = Job(tmp_path)
    write_source(job.source, STORIES)
    flags = ["--source", str(job.source), "--database", job.url, "--parser", "spacy", "--shard-size", "1"]
    with Process(tmp_path, *COMMAND, *flags, "--judge", "neural", "--workers", "2") as process:
        process.ends_with(0)
    assert job.count("article_summaries WHERE brief IS NOT NULL AND summary_words < source_words") == 3
    ((stored,),) = job.rows("SELECT signature FROM run_log")
    assert stored.startswith(Summarizer(settings()).signature)
    assert not stored.startswith(Summarizer(Settings(parser="spacy")).signature)
    assert main(["verify", "--database", job.url, "--all"]) == 0
    assert "no differences" in capsys.readouterr().out


def test_it_is_stored_only_when_it_is_chosen():
    assert load_settings(dump_settings(settings())).judge == "neural"
    assert "judge" not in dump_settings(Settings())


def test_a_missing_encoder_is_an_error_only_where_the_judge_is_asked(tmp_path):
    missing = str(tmp_path / "none")
    with pytest.raises(ModelError, match="does not exist"):
        compress(TEXT, settings=settings(encoder=missing))
    assert compress(TEXT, settings=settings(encoder=missing, constraints="grammar")).text != TEXT


def test_a_missing_encoder_stops_the_job_at_once(tmp_path):
    job = Job(tmp_path)
    write_source(job.source, STORIES)
    flags = ["--source", str(job.source), "--database", job.url, "--parser", "spacy", "--judge", "neural"]
    with Process(tmp_path, *COMMAND, *flags, "--encoder", str(tmp_path / "none")) as process:
        assert "none does not exist" in process.ends_with(30)


def test_without_the_extra_the_error_says_what_to_do(monkeypatch, capsys, tmp_path):
    monkeypatch.setitem(sys.modules, "transformers", None)
    assert main(["compress", "--judge", "neural", "--encoder", str(tmp_path), TEXT]) == 1
    error = capsys.readouterr().err
    assert "the neural judge needs transformers" in error and "--judge fast" in error


def test_an_unknown_judge_is_refused():
    with pytest.raises(SettingError, match="fast"):
        Summarizer(Settings(judge="wise"))
