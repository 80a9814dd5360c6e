"""The Python interface, end to end with the shipped models. The sentences are invented."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compressor.syntax import count_words
from summarizer import BluepencilError, Settings, compress, compress_tokens, summarize
from summarizer.pipeline import Summarizer

SENTENCE = (
    "After months of angry debate, the town council voted on Monday to close the old swing bridge, "
    "which has carried traffic across the river since 1911."
)


def only(text, **chosen):
    (sentence,) = compress(text, settings=Settings(parser="spacy", **chosen)).sentences
    return sentence


def test_a_sentence_obeys_its_rule_and_explains_itself():
    found = only(SENTENCE)
    assert (found.status, found.gap, found.length.minimum, found.length.maximum) == ("optimal", 0, 12, 14)
    assert 12 <= count_words(found.text) <= 14
    assert "council voted" in found.text
    reasons = {token.text: token.reason for token in found.tokens}
    assert (reasons["council"], reasons["debate"], reasons["months"]) == (
        "subject",
        "modifier-needs-head",
        "score",
    )


def test_meaning_outranks_the_rate_rule():
    found = only("The former clerk allegedly forged the deeds.", rate=0.8)
    assert (found.status, found.text) == ("relaxed", "The former clerk allegedly forged the deeds.")
    assert found.reason in ("identity", "allegation")
    assert {token.text: token.reason for token in found.tokens}["allegedly"] == "allegation"


def test_a_verb_of_saying_stays_for_the_attribution_and_not_for_its_score():
    found = only("Police said the driver stole a car.", rate=0.3)
    assert {token.text: token.reason for token in found.tokens}["said"] == "attribution"


@pytest.mark.parametrize("constraints", ["all", "none"])
def test_both_solvers_give_the_same_sentence(constraints):
    text = "The old ferry sailed again on Monday morning."
    searched, programmed = (only(text, solver=solver, constraints=constraints) for solver in ("auto", "mip"))
    assert (searched.text, searched.score) == (programmed.text, programmed.score)
    assert (searched.solver, programmed.solver) == ("search", "mip")


def test_a_sentence_without_a_main_clause_is_not_cut():
    found = only("A long and very cold night in the old harbour town.")
    assert (found.status, found.reason, all(found.keep)) == ("relaxed", "doubtful-parse", True)


def test_paragraphs_and_what_is_no_sentence_are_kept():
    summary = compress(f"LISBON (Wire) - Ferries stopped.\n\n{SENTENCE}", settings=Settings(parser="spacy"))
    assert summary.text.split("\n\n") == ["LISBON (Wire) - Ferries stopped.", only(SENTENCE).text]
    after_dateline = compress(f"LISBON (Wire) - {SENTENCE}", settings=Settings(parser="spacy"))
    assert after_dateline.text == f"LISBON (Wire) - {only(SENTENCE).text}"
    assert (summary.sentences[0].status, summary.sentences[0].reason) == ("verbatim", "dateline")


def test_an_overlong_sentence_is_left_whole():
    tokens = ["The", "shop", "sells", *["bread", ","] * 60, "and", "milk", "."]
    found = compress_tokens(tokens, settings=Settings(parser="spacy"))
    assert (found.status, found.reason, all(found.keep)) == ("verbatim", "more than 110 tokens", True)


def test_length_counts_tokens():
    tokens = SENTENCE.replace(",", " ,").replace(".", " .").split()
    for length in (1, 9, len(tokens)):
        found = compress_tokens(tokens, length=length, settings=Settings(parser="spacy", constraints="none"))
        assert sum(found.keep) == length


PIECES = [
    *SENTENCE.split(),
    *"\"'“”()[]—-;:?!$%&/",
    "...",
    "not",
    "if",
    "and",
    "said",
    "U.S.",
    "n't",
    "3.5",
    "é",
]


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", ""])), min_size=1, max_size=25),
    st.sampled_from(["all", "grammar", "none"]),
)
def test_any_text_is_compressed_within_its_rule_or_says_why_not(pieces, constraints):
    text = "".join(piece + space for piece, space in pieces)
    for found in compress(text, settings=Settings(parser="spacy", constraints=constraints)).sentences:
        assert found.text
        if found.status == "optimal":
            assert found.length.minimum <= count_words(found.text) <= found.length.maximum
        else:
            assert found.status in ("relaxed", "verbatim")
            assert found.reason


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"model": "jiont"}, "jiont.*joint"),
        ({"solver": "cbc"}, "cbc.*auto, mip"),
        ({"constraints": "some"}, "some.*all, grammar, none"),
        ({"quotations": "cut"}, "cut.*ellipsis, whole"),
        ({"word_lists": "missing.toml"}, "missing.toml"),
        ({"word_lists": ["in mice"]}, "word_lists is .'in mice'.; give a string"),
        ({"rate": "0.5"}, "rate is '0.5'; give a number"),
    ],
)
def test_a_bad_setting_is_refused_at_once(chosen, message):
    with pytest.raises(BluepencilError, match=message):
        Summarizer(Settings(**chosen))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: compress(None), "text to compress is of type NoneType"),
        (lambda: summarize(b"It sank."), "text to summarize is of type bytes"),
        (lambda: summarize("It sank.", title=float("nan")), "title is nan"),
        (lambda: compress_tokens(["It", 3]), "token 2 is 3"),
        (lambda: compress_tokens(["It", "sank"], length=1.5), "length is 1.5"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, message):
    with pytest.raises(BluepencilError, match=message):
        call()


def test_a_budget_with_a_fraction_is_rounded_down():
    text = "After a long debate, the council voted on Monday to close the old bridge."
    assert (
        summarize(text, settings=Settings(brief_words=9.5)).brief
        == summarize(text, settings=Settings(brief_words=9)).brief
    )


def test_no_paragraph_of_a_whole_quotation_is_dropped():
    text = '"We will help.\n\n"It will take a very long time to mend the old pier," the mayor said.'
    settings = Settings(quotations="whole", constraints="none", rate=0.3)
    assert "It will take a very long time to mend the old pier" in compress(text, settings=settings).text


def test_every_meaning_case_holds_at_every_rate(shared):
    cases = [json.loads(line) for line in (shared / "inputs/meaning.jsonl").read_text().splitlines()]
    for rate in (0.3, 0.4, 0.5, 0.6, 0.7, 0.8):
        texts = [only(case["text"], rate=rate).text for case in cases]
        for case, text in zip(cases, texts, strict=True):
            if case["if"].lower() in text.lower():
                assert all(words.lower() in text.lower() for words in case["then"]), (rate, text)
        if rate == 0.5:
            assert sum(map(count_words, texts)) <= 0.6 * sum(count_words(case["text"]) for case in cases)
