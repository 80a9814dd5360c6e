"""The sentences are invented."""

import gzip
import json
from types import SimpleNamespace

from summarizer.training.folds import fold_numbers
from summarizer.training.lowercased import restored_lessons


def test_lowercased_pairs_read_like_news_and_none_repeats_an_unseen_sentence(tmp_path):
    news = [text.split() for text in ("Ann Okafor sailed 12 miles", "The new ferry left New York today")]
    lossy = "the new ferry left new york on a calm day with ## cars and no <unk> on board ."
    texts = [lossy.replace("<unk>", "dogs"), lossy, "ann okafor sailed miles", "<unk> <unk> won ."]
    rows = [{"tokens": text.split(), "references": [text.split()[:3]]} for text in texts]
    (tmp_path / "rows.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    cased = "So the new car left on a calm day with cars and no dogs on board ."
    (tmp_path / "text.gz").write_bytes(gzip.compress(cased.encode()))
    (lesson,) = restored_lessons(tmp_path / "rows.gz", news, tmp_path / "text.gz", unseen=news)
    assert (
        " ".join(lesson.tokens)
        == "The new ferry left New York on a calm day with 12 cars and no dogs on board ."
    )
    assert sum(lesson.references[0]) == 3


def test_folds_keep_documents_whole_and_are_even():
    items = [SimpleNamespace(doc=doc) for doc in "aaaabbbccdddeef"]
    numbers = fold_numbers(items, 3)
    assert len({(item.doc, number) for item, number in zip(items, numbers, strict=True)}) == 6
    assert [numbers.count(fold) for fold in range(3)] == [5, 5, 5]
