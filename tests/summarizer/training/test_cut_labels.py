import json
from itertools import islice

import pytest

from compressor.constraints.judge.model import load_judge_model
from compressor.errors import InputError
from summarizer import Settings
from summarizer.api import background_idf, summarizer_for
from summarizer.training.cut_labels import FOLDER, digest, labelled_cuts, read_labels
from summarizer.training.shipped_judge import report, train

TEXT = "The old bridge allegedly closed on Monday."  # invented


def sources_of(texts):
    documents = summarizer_for(Settings(parser="spacy")).read_all(texts, background_idf())
    return [source for document in documents for source in document.sources]


def test_labels_find_their_cuts_once(tmp_path):
    path = tmp_path / "labels.tsv"
    path.write_text(f"{digest(TEXT)}\t4-7:0 15-24:2\n\n{digest(TEXT)}\t0-7:3\n")
    found = labelled_cuts(sources_of([TEXT, TEXT]), read_labels(path))
    assert [(labelled.cut.top, labelled.is_allowed, labelled.outcome) for labelled in found] == [
        (1, True, 0),
        (3, False, 2),
    ]


def test_a_bad_label_is_named(tmp_path):
    path = tmp_path / "labels.tsv"
    path.write_text(f"{digest(TEXT)}\t4-7:0\n{digest(TEXT)}\t4-7:9\n")
    with pytest.raises(InputError, match=r"labels\.tsv, line 2"):
        read_labels(path)
    with pytest.raises(InputError, match=r"cannot read.*missing\.tsv"):
        read_labels(tmp_path / "missing.tsv")


@pytest.mark.parametrize("name", ["training.tsv", "further.tsv"])
def test_no_held_out_sentence_is_trained_on(name):
    assert set(read_labels(FOLDER / "held_out.tsv")).isdisjoint(read_labels(FOLDER / name))


def test_the_shipped_judge_suits_todays_features_and_a_new_one_learns_from_them(shared):
    with (shared / "corpora/articles/train.jsonl").open(encoding="utf-8") as lines:
        sources = sources_of([json.loads(line)["text"] for line in islice(lines, 26)])
    cuts = list(labelled_cuts(sources, read_labels(FOLDER / "held_out.tsv")))
    for model, ratio in (
        (load_judge_model(), 2),
        (train(sources, read_labels(FOLDER / "training.tsv")), 1.2),
    ):
        risks = model.risks([cut.facts for cut in cuts])
        is_harmful = [cut.outcome > 0 for cut in cuts]
        assert risks[is_harmful].mean() > ratio * risks[[not found for found in is_harmful]].mean()
    assert f"| allowed by the rules | {sum(cut.is_allowed for cut in cuts)} |" in report(model, cuts)
