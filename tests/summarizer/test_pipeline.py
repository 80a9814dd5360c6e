"""A document's sentences are ruled on together, which must change nothing."""

import json
from dataclasses import replace

import pytest

from summarizer import Settings
from summarizer.pipeline import Summarizer
from summarizer.salience import fit_idf


def untimed(compression):
    return replace(compression, solve_ms=None)


@pytest.mark.parametrize("constraints", ["all", "none"])
def test_a_long_document_gives_what_its_sentences_give_alone(shared, constraints):
    with (shared / "corpora/articles/train.jsonl").open(encoding="utf-8") as lines:
        articles = [json.loads(next(lines))["text"] for _ in range(2)]
    too_long = "The boats " + "rose and fell, " * 40 + "and sank."
    summarizer = Summarizer(Settings(parser="spacy", constraints=constraints))
    (document,) = summarizer.read_all([f"\n\n{too_long}\n\n".join(articles)], fit_idf([]))
    summary = summarizer.summary_with_brief(document)

    found = zip(document.segments, document.sources, summary.sentences, strict=True)
    pairs = [(source, together) for piece, source, together in found if piece.kind == "sentence"]
    assert len(pairs) > 40
    assert [together.reason for _, together in pairs].count("more than 110 tokens") == 1
    for source, together in pairs:
        assert untimed(together) == untimed(summarizer.compress(source))
    assert summary.brief == summarizer.brief_of(document)
