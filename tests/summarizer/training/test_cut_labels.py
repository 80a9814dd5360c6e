"""Labels, and the tables of cuts that are made from them. The sentences are invented."""

import pytest

from compressor.errors import InputError
from compressor.learning.cut_table import ALLOWED, FORBIDDEN, FORM, HEAD, SENTENCE, UNLABELLED, CutTable
from summarizer.training.cut_corpus import labelled_table, sharded_table, unlabelled_table
from summarizer.training.cut_labels import FOLDER, digest, read_labels

TEXT, OTHER = "The old bridge allegedly closed on Monday.", "Otters returned to the river last spring."


def text_of(table):
    return "".join(table.names[form] for form in table.tokens[:, FORM])


def test_labels_find_their_cuts_once(tmp_path):
    path = tmp_path / "labels.tsv"
    path.write_text(f"{digest(TEXT)}\t4-7:0 15-24:2\n\n{digest(TEXT)}\t0-7:3\n")
    table = labelled_table([TEXT, f"{OTHER} {TEXT}"], read_labels(path))
    assert text_of(table) == TEXT
    assert table.cuts.tolist() == [[0, 1, 1, 1, ALLOWED, 0], [0, 3, 3, 3, FORBIDDEN, 2]]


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


def test_unlabelled_text_leaves_out_held_out_sentences_and_those_with_nothing_to_cut():
    table = unlabelled_table([f"It rained. {TEXT} {OTHER}"], {digest(TEXT): {}})
    assert text_of(table) == OTHER
    assert set(table.cuts[:, -1]) == {UNLABELLED}


def test_joined_tables_keep_their_words_trees_and_cuts():
    first, second, both = (unlabelled_table(texts, {}) for texts in ([TEXT], [OTHER], [TEXT, OTHER]))
    joined = CutTable.joined([first, second])
    assert text_of(joined) == TEXT + OTHER
    assert joined.tokens[:, HEAD].tolist() == both.tokens[:, HEAD].tolist()
    assert joined.cuts.tolist() == both.cuts.tolist()
    assert set(joined.cuts[:, SENTENCE]) == {0, 1}


def test_a_shard_is_parsed_once(tmp_path):
    assert text_of(sharded_table([TEXT], {}, tmp_path)) == TEXT
    assert text_of(sharded_table([OTHER], {}, tmp_path)) == TEXT
