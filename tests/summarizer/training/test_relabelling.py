"""The sentences are invented."""

import json

from summarizer.training.corpus import Item
from summarizer.training.relabelling import relabelled
from summarizer.training.shipped import by_majority

SENTENCE = "The council, which met for six hours on Monday, voted to close the old bridge."


def test_the_neural_model_labels_a_sentence_once(tmp_path):
    path = tmp_path / "news.jsonl"
    path.write_text(json.dumps({"text": f"{SENTENCE} It rained."}) + "\n")
    (item,) = relabelled(path, work=tmp_path / "work")
    (keep,) = item.references
    kept = {token.text for token, stays in zip(item.source.sentence.tokens, keep, strict=True) if stays}
    assert {"council", "close", "bridge"} <= kept
    assert not all(keep)

    (saved,) = (tmp_path / "work").iterdir()
    saved.write_text(json.dumps(dict.fromkeys(json.loads(saved.read_text()), [True] * len(keep))))
    assert all(relabelled(path, work=tmp_path / "work")[0].references[0])


def test_a_majority_decides_each_token_unless_none_would_stay():
    def agreed(*references):
        return by_majority(Item("1", "1", None, references)).references

    assert agreed((True, True, False), (True, False, False), (False, True, True)) == ((True, True, False),)
    assert agreed((True, False), (False, True)) == ((True, False), (False, True))
