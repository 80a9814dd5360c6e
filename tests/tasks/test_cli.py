import argparse
import subprocess
import sys

from summarizer.settings import Settings
from tasks.cli import main
from tasks.options import add_settings_arguments, settings_from

HEAVY = {"luigi", "sqlalchemy", "spacy", "stanza", "torch", "numba", "sklearn", "mip", "kenlm", "matplotlib"}


def test_the_help_imports_nothing_heavy():
    code = "import sys, tasks.cli; tasks.cli.build_parser().format_help(); print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "tasks.commands.show" in modules
    assert not modules & HEAVY


def test_flags_become_settings():
    parser = argparse.ArgumentParser()
    add_settings_arguments(parser)
    assert settings_from(parser.parse_args([])) == Settings()
    flags = ["--rate", "0.5", "--brief-words", "25", "--parser-model", "here"]
    assert settings_from(parser.parse_args(flags)) == Settings(rate=0.5, brief_words=25, parser_model="here")


def test_an_error_is_one_line(tmp_path, capsys):
    assert main(["show", "--database", f"sqlite:///{tmp_path}/none.db"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "none.db is missing or empty" in line
    assert not list(tmp_path.iterdir())
