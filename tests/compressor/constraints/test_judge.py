"""The learned judge of cuts. The sentences are invented."""

import json

from compressor.constraints import Rulebook, judge
from compressor.constraints.judge.cuts import Cut, objections
from compressor.constraints.meaning import statements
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
    assert all(0 <= risk < 0.15 for risk in risks.values())
    assert statements.hedges in objections_to(sentence, at("allegedly"))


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
    assert judge.is_risky(Cut(9, 4, 9), 0.2, tokens=40)
    assert not judge.is_risky(phrase, 0.2, tokens=20)


def test_one_word_is_not_worth_a_risk_that_a_clause_is():
    word, clause = Cut(3, 3, 3), Cut(14, 12, 21)
    assert judge.is_risky(word, 0.01, tokens=30)
    assert not judge.is_risky(word, 0.002, tokens=30)
    assert not judge.is_risky(clause, 0.01, tokens=30)


def test_a_long_opening_may_risk_a_long_cut_but_not_a_word():
    word, clause = Cut(3, 3, 3), Cut(14, 12, 21)
    assert judge.is_risky(clause, 0.3, tokens=30)
    assert not judge.is_risky(clause, 0.3, tokens=30, is_opening=True)
    assert judge.is_risky(word, 0.02, tokens=30, is_opening=True)


def test_the_signature_names_the_model_where_it_is_used():
    assert Rulebook().signature.endswith(judge.Judge("fast").signature)
    assert judge.Judge("fast").signature not in Rulebook("grammar").signature


def test_a_cut_that_is_possible_only_with_another_is_judged_too(parser):
    sentence, at = parsed(parser, "The ranking was based on figures from forty ports worldwide.")
    assert objections_to(sentence, at("ports"))
    assert at("ports") in risky(sentence)
    assert at("ports") not in Rulebook().ruling(sentence, ()).risks


def test_an_articles_opening_may_take_more_risk():
    text = (
        "Engineers have found a cheap coating for the steel piers of the old railway bridge, the harbour "
        "board said on Monday after a long meeting in the town hall."
    )
    articles = f"Rust beaten\n\n{text} Gulls were unimpressed.", f"Gulls were unimpressed. {text}"
    settings = Settings(parser="spacy", rate=0.3)
    opening, later, alone = (
        next(found for found in compress(article, settings=settings).sentences if found.source_text == text)
        for article in (*articles, text)
    )
    assert later.keep == alone.keep
    assert sum(opening.keep) < sum(later.keep)
