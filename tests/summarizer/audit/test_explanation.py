import re
from dataclasses import replace

import pytest

from compressor.features.attributes import TOKEN_ATTRIBUTES, describe
from compressor.features.wording import token_wording
from compressor.types import Length
from summarizer.api import background_idf, summarizer_for
from summarizer.audit.differences import differences, signature_changes
from summarizer.audit.explanation import explain
from summarizer.audit.text import Layout, sentence_lines
from summarizer.redline import infer_pieces, pieces_of
from summarizer.settings import Settings
from summarizer.types import Summary

TEXTS = [
    "After a long debate, the council did not vote on Monday to close the old bridge and two nearby roads.",
    '"We can\'t reopen it until March (or April)," said Ana Oakes, 54, the chief engineer, in a note.',
    "Nobody was hurt.",
]


@pytest.fixture(scope="module")
def summarizer():
    return summarizer_for(Settings(parser="spacy"))


@pytest.fixture(scope="module")
def sources(summarizer):
    return [document.sources[0] for document in summarizer.read_all(TEXTS, background_idf())]


class OpaqueModel:
    """Offers only what every model must, and builds no tree."""

    signature = "opaque"

    def __init__(self, model):
        self._model = model

    def problem(self, evidence, terms):
        return replace(self._model.problem(evidence, terms), arc_scores=None)


def shown(result, explanation=None, rates=None, **layout):
    return "\n".join(sentence_lines(Layout(**{"width": 1000} | layout), result, explanation, rates))


@pytest.mark.parametrize("is_opaque", [False, True])
def test_the_weights_add_up_to_the_score(summarizer, sources, is_opaque):
    compressor = summarizer.compressor
    if is_opaque:
        compressor = replace(compressor, model=OpaqueModel(compressor.model))
    for source in sources:
        result = compressor.compress(source, Length(2, 10))
        explanation = explain(compressor, source, result)
        assert sum(explanation.weights.values()) == pytest.approx(result.score, abs=0.01)
        cut = [token for found in explanation.cuts for token in found.tokens]
        assert cut == [token for token, kept in enumerate(result.keep) if not kept]
        for found in explanation.cuts:  # or the output was not the best
            assert found.broken or found.restored_length > 10 or found.gain > -0.01
        text = shown(result, explanation)
        assert ("names no features" in text, "builds none" in text) == (is_opaque, is_opaque)
        assert len(text.partition("\nTree")[2].splitlines()) == sum(result.keep) + is_opaque


def test_a_constraint_that_bound_is_shown_with_the_output_that_it_prevented(summarizer, sources):
    result = summarizer.compress(sources[2], Length(1, 2))
    explanation = explain(summarizer.compressor, sources[2], result)
    assert (result.status, result.text) == ("relaxed", "Nobody was hurt.")
    assert len(explanation.bound[result.reason].split()) <= 2
    text = shown(result, explanation)
    assert f"Without it: {explanation.bound[result.reason]}" in text
    assert f"satisfies the constraint {result.reason}" in text


def test_the_rule_and_the_proof_are_stated(summarizer, sources):
    result = summarizer.compress(sources[0])
    text = shown(replace(result, status="optimal"), rates=summarizer.rates)
    assert "A sentence of 20 to 29 words keeps at most 55%. Of its 20, this one may keep 9 to 11" in text
    assert "Proved optimal" in text
    assert re.search(
        "Not proved optimal.*at most 0.25 below", shown(replace(result, status="unproven", gap=0.25))
    )


def test_deletions_are_struck_on_every_line_and_text_cannot_steer_the_terminal(summarizer, sources):
    result = summarizer.compress(sources[0])
    deleted = "".join(token.text for token in result.tokens if not token.kept)
    for layout, pattern in (
        (Layout(width=30), r"(?s)\[-(.*?)-\]"),
        (Layout(width=30, color=True), r"\[9;34m(.*?)\x1b"),
    ):
        struck = re.findall(pattern, layout.redline("Source", pieces_of(result)))
        assert "".join("".join(struck).split()) == deleted
    assert "\x1b" not in Layout().redline("", infer_pieces("a \x1b[2J b", "a")) + Layout().field(
        "", "\x1b[2J"
    )


def test_cuts_are_inferred_without_a_token_audit():
    pieces = infer_pieces("On the day, an old ferry left the port.", "A ferry left the port.")
    assert Layout().redline("", pieces).strip() == "[-On the day,-] an [-old-] ferry left the port."


def test_every_value_of_an_attribute_can_be_put_in_words(sources):
    for source in sources:
        for row in describe(source.sentence, source.salience):
            assert all(map(token_wording, TOKEN_ATTRIBUTES, row))
    assert token_wording("phrase", "obl>on") == "is in a phrase that is an oblique with “on” after its head"
    assert token_wording("colour", "blue") == "has colour “blue”"


def test_any_difference_but_a_timing_is_found(summarizer, sources):
    sentence = summarizer.compress(sources[0])
    now = Summary(sentence.text, (sentence,))

    def subjects(**changes):
        return [
            found.subject
            for found in differences(replace(now, sentences=(replace(sentence, **changes),)), now)
        ]

    assert subjects(solve_ms=1e6) == subjects(tokens=(), heads=()) == []
    assert subjects(text="Other.") == ["sentence 0, output"]
    assert subjects(score=sentence.score + 0.01) == ["sentence 0, score"]
    assert subjects(heads=sentence.heads[::-1]) == ["sentence 0, tree"]
    first, *rest = sentence.tokens
    assert subjects(tokens=(replace(first, salience=2.0), *rest)) == ["sentence 0, token 0 “After”, salience"]
    assert [found.subject for found in differences(replace(now, sentences=(sentence,) * 2), now)] == [
        "sentence 1, source"
    ]
    assert [found.subject for found in differences(replace(now, text="Other."), now)] == ["summary"]
    assert signature_changes("a=1|b=2", "a=1|b=3|c=4") == [("b", "2", "3"), ("c", None, "4")]
