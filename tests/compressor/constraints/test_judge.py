"""The learned judge of cuts. The sentences are invented."""

import json

import numpy as np
import pytest

from compressor.constraints import Rulebook, judge, meaning
from compressor.constraints.judge.cuts import Cut, objections
from compressor.constraints.judge.model import OUTCOMES, keys_of, load_judge_model
from compressor.errors import ModelError
from compressor.learning.judge import fit_judge
from compressor.models import model_path
from summarizer import Settings, compress


def parsed(parser, text):
    (sentence,) = parser.parse([text])
    return sentence, [token.text for token in sentence.tokens].index


def objections_to(sentence, top):
    return next(rules for cut, rules in objections(Rulebook().draft(sentence, ())).items() if cut.top == top)


def risky(sentence, level="all"):
    found = Rulebook(level).constraints(sentence, ())
    return [constraint.tokens[1] for constraint in found if constraint.name == judge.NAME]


def test_a_cut_that_no_rule_forbids_is_stopped_if_it_looks_harmful(parser):
    sentence, at = parsed(parser, "On Monday, the shop sold refurbished phones.")
    assert objections_to(sentence, at("refurbished")) == []
    assert risky(sentence) == [at("refurbished")]
    assert risky(sentence, "grammar") == []


def test_the_audit_names_the_judge():
    settings = Settings(parser="spacy", rate=0.3)
    (found,) = compress("On Monday, the shop sold refurbished phones.", settings=settings).sentences
    assert found.text == "The shop sold refurbished phones."
    assert {token.text: token.reason for token in found.tokens}["refurbished"] == judge.NAME


def test_only_the_cuts_that_the_rules_allow_have_a_risk(parser):
    sentence, at = parsed(parser, "The mayor, who is a doctor, allegedly closed the bridge on Monday.")
    risks = Rulebook().ruling(sentence, ()).risks
    assert set(risks) == {at("doctor"), at("Monday")}
    assert all(0 < risk < 0.15 for risk in risks.values())
    assert meaning.hedges in objections_to(sentence, at("allegedly"))


def test_objections_agree_with_trying_each_cut(parser, shared):
    lines = (shared / "corpora/written/train.jsonl").read_text().splitlines()[::40]
    for sentence in parser.parse_tokens([json.loads(line)["tokens"] for line in lines]):
        draft = Rulebook().draft(sentence, ())
        of_words = [c for c in draft.constraints() if not any(draft.is_mark[at] for at in c.tokens)]
        conditional = [constraint for constraint in of_words if 1 in constraint.coefficients]
        for (top, first, _), rules in objections(draft).items():
            if first < draft.spans[top][0]:
                continue  # the end of a list, which has its own test
            keep = [at not in sentence.subtrees[top] for at in range(len(sentence))]
            if any(constraint.excess(keep) > 0 for constraint in conditional):
                assert rules
            elif rules:
                assert any(constraint.excess(keep) > 0 for constraint in of_words)


def test_the_end_of_a_list_is_judged_as_one_cut(parser):
    sentence, at = parsed(parser, "The storm damaged roads, bridges and fences.")
    found = objections(Rulebook().draft(sentence, ()))
    assert found[Cut(at("fences"), at("bridges"), at("fences"))] == []
    assert at("fences") in Rulebook().ruling(sentence, ()).risks


def test_a_rule_can_object_to_the_end_of_a_list(parser):
    sentence, at = parsed(parser, "The crew comprises pilots, cooks and nurses.")
    assert objections_to(sentence, at("nurses"))


def test_a_longer_cut_may_take_more_risk():
    word, phrase = Cut(1, 1, 1), Cut(9, 4, 9)
    assert judge.is_risky(word, 0.3, tokens=15)
    assert not judge.is_risky(phrase, 0.3, tokens=15)
    assert judge.is_risky(phrase, 0.4, tokens=15)


def test_a_cut_may_take_less_risk_in_a_longer_sentence():
    phrase = Cut(9, 7, 9)
    assert not judge.is_risky(phrase, 0.2, tokens=15)
    assert judge.is_risky(phrase, 0.2, tokens=40)
    assert judge.is_risky(Cut(9, 4, 9), 0.2, tokens=40)  # the same share as three tokens of twenty
    assert not judge.is_risky(phrase, 0.2, tokens=20)


def test_the_signature_names_the_model_where_it_is_used():
    assert Rulebook().signature.endswith(load_judge_model().signature)
    assert load_judge_model().signature not in Rulebook("grammar").signature


def test_a_fitted_judge_learns_each_outcome_and_survives_saving(tmp_path):
    cuts = [["", outcome, "once" + str(number)] for number in range(200) for outcome in OUTCOMES]
    fit_judge([keys_of(facts) for facts in cuts], [0, 1, 2, 3] * 200).to_file().write(tmp_path / "j.npz")
    chances = load_judge_model(tmp_path / "j.npz").chances([["", name] for name in (*OUTCOMES, "unseen")])
    assert chances[:4].argmax(1).tolist() == [0, 1, 2, 3]
    assert chances[4] == pytest.approx([0.25] * 4, abs=0.01)


def test_fitting_needs_every_outcome():
    with pytest.raises(ValueError, match="each outcome"):
        fit_judge([np.array([1])] * 4, [0, 0, 1, 1])


def test_another_kind_of_model_is_refused():
    with pytest.raises(ModelError, match="not the judge"):
        load_judge_model(model_path("joint"))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The ranking was based on figures from forty ports worldwide.", "ports"),
        ("The merger has left growers with a far more debt-laden grain market than before.", "debt-laden"),
    ],
)
def test_a_cut_that_is_possible_only_with_another_is_judged_too(parser, text, word):
    sentence, at = parsed(parser, text)
    assert objections_to(sentence, at(word))
    assert at(word) in risky(sentence)
    assert at(word) not in Rulebook().ruling(sentence, ()).risks


def test_an_articles_opening_is_judged_as_a_short_sentence():
    text = (
        "Engineers from the harbour board in Carrow have found a cheap coating for the steel piers of the "
        "old railway bridge across the Tarn estuary that protects the rivets against salt water in winter."
    )
    articles = f"Rust beaten\n\n{text} Gulls were unimpressed.", f"Gulls were unimpressed. {text}"
    settings = Settings(parser="spacy", rate=0.3)
    opening, later, alone = (
        next(found for found in compress(article, settings=settings).sentences if found.source_text == text)
        for article in (*articles, text)
    )
    assert later.keep == alone.keep
    assert sum(opening.keep) < sum(later.keep)
