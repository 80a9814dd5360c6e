"""The chance of puzzling a reader. The articles are invented."""

import json
import math
from itertools import islice

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from compressor.errors import InputError, ModelError
from compressor.models import model_path
from summarizer import Settings
from summarizer.api import summarizer_for
from summarizer.briefs.model import load_salience_model
from summarizer.briefs.puzzles.model import load_puzzle_model
from summarizer.briefs.selection import ALONE, FOLLOWS, JUMPS, OPENS
from summarizer.briefs.story import STRANGE_COST, Story
from summarizer.training.brief_labels import CLEAR, PUZZLING, labelled_briefs, part_of, read_brief_labels
from summarizer.training.labels import FOLDER, parsed
from summarizer.training.shipped_puzzles import cross_validated_area, examples_of, fit, log_odds

FERRY = """A ferry carrying 200 passengers ran aground near Lisbon on Tuesday. Rescuers took the passengers
off the ferry by noon. The dispute has delayed the scheme for years."""


def sources_of(document):
    return [document.sources[at] for at in document.sentence_positions]


def uncut(text):
    story = Story(sources_of(*parsed([text])), load_salience_model(), None, 40)
    return [story.option(at, (True,) * len(source.sentence), {}) for at, source in enumerate(story.sources)]


def test_a_sentence_puzzles_less_if_it_takes_up_what_was_said():
    opening, sequel, stranger = uncut(FERRY)
    said = opening.concepts
    assert sequel.strangeness(FOLLOWS, said) < sequel.strangeness(JUMPS, 0) < sequel.strangeness(OPENS, 0)
    assert sequel.strangeness(JUMPS, said) < stranger.strangeness(JUMPS, said)


def test_a_teaser_puzzles_more_than_news_and_most_when_alone():
    teaser, _ = uncut("So now we know. The ferry ran aground because its pilot slept.")
    news = uncut(FERRY)[0]
    assert news.strangeness(ALONE, 0) < teaser.strangeness(OPENS, 0) < teaser.strangeness(ALONE, 0)


def test_training_and_selection_compute_the_same_chance():
    sources = sources_of(*parsed([FERRY]))
    keeps = [tuple(t.text not in ("by", "noon", "200") for t in source.sentence.tokens) for source in sources]
    parts = [part_of(source.sentence, keep, CLEAR) for source, keep in zip(sources, keeps, strict=True)]
    examples = examples_of(0, sources, {parts[0].digest: [parts[:2]]})
    expected = [STRANGE_COST / (1 + math.exp(-odds)) for odds in log_odds(load_puzzle_model(), examples)]
    story = Story(sources, load_salience_model(), None, 40)
    first, second = (story.option(at, keeps[at], {}) for at in (0, 1))
    found = [first.strangeness(OPENS, 0), second.strangeness(FOLLOWS, first.concepts & second.concepts)]
    assert found == pytest.approx(expected, abs=1e-3)


def test_a_labelled_brief_is_found_again(tmp_path):
    sentences = [source.sentence for source in sources_of(*parsed([FERRY]))]
    whole, short = (True,) * len(sentences[0]), tuple(at not in (6, 7) for at in range(len(sentences[2])))
    parts = part_of(sentences[0], whole, CLEAR), part_of(sentences[2], short, PUZZLING)
    (tmp_path / "b.tsv").write_text(f"{parts[0]}\t{parts[1]}\n{parts[0]}\t0123456789ab:1\n")
    found = labelled_briefs(sentences, read_brief_labels(tmp_path / "b.tsv"))
    assert list(found) == [(((0, whole), (2, short)), [CLEAR, PUZZLING])]


def test_a_bad_label_is_named(tmp_path):
    (tmp_path / "b.tsv").write_text("0123456789ab,4-17:0\n0123456789ab:3\n")
    with pytest.raises(InputError, match=r"b\.tsv, line 2"):
        read_brief_labels(tmp_path / "b.tsv")


def test_the_shipped_model_suits_todays_facts_and_a_new_one_learns_from_them(shared, tmp_path):
    with (shared / "corpora/articles/train.jsonl").open(encoding="utf-8") as lines:
        documents = parsed([json.loads(line)["text"] for line in islice(lines, 25)])
    briefs = read_brief_labels(FOLDER / "briefs.tsv")
    examples = [e for at, found in enumerate(documents) for e in examples_of(at, sources_of(found), briefs)]
    is_puzzling = [example.label == PUZZLING for example in examples]
    assert roc_auc_score(is_puzzling, log_odds(load_puzzle_model(), examples)) > 0.8
    assert cross_validated_area(examples) > 0.6
    model = fit(examples)
    model.to_file().write(tmp_path / "p.npz")
    assert np.array_equal(load_puzzle_model(tmp_path / "p.npz").weights, model.weights)


def test_the_signature_names_the_model():
    signature = summarizer_for(Settings(parser="spacy")).signature
    assert f"puzzles={load_puzzle_model().signature}" in signature.split("|")


def test_another_kind_of_model_is_refused():
    with pytest.raises(ModelError, match="not the model of puzzles"):
        load_puzzle_model(model_path("joint"))
