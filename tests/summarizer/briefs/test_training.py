"""The salience model's training. The articles are invented."""

import json

import pytest

from compressor.errors import InputError
from summarizer.briefs import train as training
from summarizer.briefs.model import load_salience_model
from summarizer.briefs.stems import stems
from summarizer.briefs.train import concepts_of, train
from summarizer.training.highlight_labels import highlights_of, line_of, read_highlights
from summarizer.training.labels import FOLDER, digest, parsed

THINGS = ["boats", "cars", "bikes", "tents", "drums", "lamps"]
TEXTS = [
    f"Thieves stole {a} on Monday. Farmers sold {b} at a fair." for a in THINGS for b in THINGS if a != b
]
THEFTS, _, SALES = zip(*(text.partition(". ") for text in TEXTS), strict=True)


def chances(model):
    """Of what was stolen, and of what was sold."""
    concepts = concepts_of(*parsed(["Thieves stole clocks on Monday. Farmers sold rugs at a fair."]))
    found, _ = model.chances(concepts)
    return found[concepts.stems.index("clock")], found[concepts.stems.index("rug")]


def test_training_learns_what_the_highlights_favour_and_survives_saving(tmp_path):
    model = train(list(parsed(TEXTS)) * 20, SALES * 20, members=1, epochs=8)
    stolen, sold = chances(model)
    assert sold > 0.5 > stolen
    model.to_file().write(tmp_path / "model.npz")
    assert chances(load_salience_model(tmp_path / "model.npz")) == pytest.approx((stolen, sold), abs=1e-3)


def test_written_highlights_count_as_much_as_the_editors():
    written = [[stems(theft), stems(text)] for theft, text in zip(THEFTS, TEXTS, strict=True)]
    model = train(list(parsed(TEXTS)) * 20, SALES * 20, written=written * 20, members=1, epochs=30)
    assert chances(model) == pytest.approx((0.5, 0.75), abs=0.15)


@pytest.mark.filterwarnings("ignore:Got `batch_size`")  # so few articles
def test_the_command_takes_further_articles_only_if_they_have_highlights(tmp_path, monkeypatch, capsys):
    edited, more = tmp_path / "edited.jsonl", tmp_path / "more.jsonl"
    rows = [json.dumps({"text": text, "reference": sale}) for text, sale in zip(TEXTS, SALES, strict=True)]
    edited.write_text("\n".join(rows[:20]))
    more.write_text("\n".join(rows[20:]))
    (tmp_path / "highlights.tsv").write_text("\n".join(line_of(TEXTS[at], [SALES[at]]) for at in (0, 20, 21)))
    monkeypatch.setattr(training, "FOLDER", tmp_path)
    for flags, articles in ((["--more", str(more)], 22), (["--no-teacher"], 20)):
        training.main([str(edited), "--output", str(tmp_path / "model.npz"), *flags])
        signature = load_salience_model.__wrapped__(tmp_path / "model.npz").signature
        assert f"({signature}) from {articles} articles" in capsys.readouterr().out


def test_highlights_are_stored_without_text(tmp_path):
    line = line_of(TEXTS[0], ["Thieves take boats", "A farmer sold cars"])
    assert line == f"{digest(TEXTS[0])}\t0 - 2\t9 5 6 7"
    (tmp_path / "h.tsv").write_text(line)
    stored = read_highlights(tmp_path / "h.tsv")
    assert highlights_of(TEXTS[0], stored) == ["thiev - boat", "a farmer sold car"]
    assert highlights_of(TEXTS[1], stored) == []


def test_bad_highlights_are_named(tmp_path):
    (tmp_path / "h.tsv").write_text(f"\n{digest(TEXTS[0])}\tboats")
    with pytest.raises(InputError, match=r"h\.tsv, line 2"):
        read_highlights(tmp_path / "h.tsv")
    with pytest.raises(InputError, match="name term '99'"):
        highlights_of(TEXTS[0], {digest(TEXTS[0]): ["0 99"]})


def test_the_stored_highlights_suit_todays_terms_and_leave_out_the_test_articles(shared):
    stored = read_highlights(FOLDER / "highlights.tsv")
    known, unseen = (
        list(map(json.loads, (shared / f"corpora/articles/{name}.jsonl").read_text().splitlines()))
        for name in ("train", "test")
    )
    assert not any(digest(row["text"]) in stored for row in unseen)
    shared_stems = [
        len(set(text.split()) & set(stems(row["reference"]).split()))
        for row in known[:100]
        for text in highlights_of(row["text"], stored)
    ]
    assert sum(shared_stems) > 8 * len(shared_stems) > 0
