"""A summary keeps what its later sentences refer back to. The sentences are invented."""

import pytest

from summarizer import Settings, compress, summarize
from summarizer.discourse.people import find_mentions
from summarizer.pipeline import sources_of
from summarizer.salience import fit_idf

PROTEST = "The council closed the old pier on Monday, after a long protest led by Helen Okafor."
SEQUEL = "Okafor said that she was glad."


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ((PROTEST, "Rain fell.", SEQUEL), ["Helen", "Okafor"]),
        ((PROTEST, "Helen Okafor said little."), []),
        ((PROTEST, "Nobody has read the Okafor report."), ["Okafor"]),
        (("The Carrow Port Authority (CPA) raised its fees.", "Shippers blamed the CPA."), ["CPA"]),
        (("The Carrow Port Authority (CPA) raised its fees.", "Shippers complained."), []),
        (("A rebel group, Zandor, claimed the raid.", "Zandor has few fighters."), ["Zandor"]),
        (("The firm denied it in a statement.", "The statement named nobody."), ["statement"]),
        (("The clerk resigned after getting letters.", "Police have read those letters."), ["letters"]),
        (("The firm denied it in a statement.", "The statement from the union named nobody."), []),
        (("The firm denied it in a statement.", *["Rain fell."] * 12, "The statement named nobody."), []),
        (("The hall has a bar and a statue.", "Rain fell.", "Tourists touch the statue."), ["statue"]),
        (("The side won with three goals.", "Lee scored the opening goal."), []),
        (("The town hired a group known as Zandor.", "Zandor has few staff."), ["Zandor"]),
        (("The port raised its fees and cut its staff.", "That angered the union."), ["cut"]),
        (("The port raised its fees and cut its staff.", "That week was wet."), []),
        (("A guard chased a second car, a silver van.", "Police have traced the silver van."), ["van"]),
        (("A guard chased a second car, a silver van.", "Police have traced the blue van."), []),
        (("Vets tested ten herds, half of which had grazed.", "Those herds were well."), ["herds", "grazed"]),
        (("Vets tested ten herds, half of which had grazed.", "The herds were well."), ["herds"]),
        (("A man fell near a statue and broke a statue.", "The statue was old."), ["statue"]),
        (("The clerk resigned after an election defeat.", "Few had voted in the election."), ["election"]),
        (("Staff at the Carrow Port Authority struck.", "Shippers blamed the CPA."), ["Authority"]),
        (("A man sued the Department of Fisheries.", "Nobody at the DOF would talk."), ["Fisheries"]),
        (("A man sued the Department of Fisheries.", "Nobody at the BBC would talk."), []),
        (("The deal was backed by Zandor Mining.", "Zandor's shares rose."), ["Zandor", "Mining"]),
        (("Thieves struck at the Tarn Museum.", "Police closed the museum."), ["Museum"]),
        (("The strike is a test for Paul Brandt.", "He flew home on Monday."), ["Paul"]),
        (("Paul Brandt resigned after his row with Helen Okafor.", "She has stayed."), ["Paul", "Helen"]),
        (("Paul Brandt resigned after his row with Tom Voss.", "He has left town."), ["Paul"]),
        (('"We all miss Tom Voss," the coach said.', "He plans no changes."), ["coach"]),
        (("Tarn sued after Zandor cut its fares.", "The airline will not comment."), ["Tarn", "Zandor"]),
        (("The airline sued after Zandor cut fares.", "The airline will not comment."), ["airline"]),
        (("The port authority (Carpo) raised its fees.", "Carpo blamed the tides."), ["Carpo"]),
        (("The runner will race in Carrow.", "Rain fell.", "Crowds love the Carrow meeting."), ["Carrow"]),
        (("The runner will race in Carrow.", "Crowds love a Carrow meeting."), []),
        (("In a letter, the mayor resigned.", "Rain fell.", "Her letter was short."), ["letter"]),
        (("The clip vanished from phones and laptops.", "Fans restored it in both places."), ["laptops"]),
        (("The clip vanished from phones and laptops.", "Both fans and critics cheered."), []),
        (("A coach praised Ada Voss, 19, on Monday.", "Fans adore the 19-year-old."), ["19"]),
        (("A coach praised Ada Voss, 19, on Monday.", "Fans adore the 19-year-old statue."), []),
        (("Few ports, only 13, are free.", "Twelve of them are small."), ["13"]),
        (("The road was shut after police arrested two men.", "They were charged."), ["police", "men"]),
    ],
)
def test_what_is_referred_back_to(parser, texts, expected):
    assert introductions(parser, "Dawn broke.", *texts)[1] == expected


def introductions(parser, *texts):
    sources = sources_of(parser.parse(texts), range(len(texts)), fit_idf([]))
    return [[source.sentence.tokens[index].text for index in source.introductions] for source in sources]


@pytest.mark.parametrize(("later", "expected"), [("Pensions are low.", ["pensions"]), ("Wages are low.", [])])
def test_the_opening_keeps_what_the_story_comes_back_to(parser, later, expected):
    assert introductions(parser, "Crews stopped work over pensions.", "Rain fell.", later)[0] == expected


def test_the_opening_may_follow_a_dateline(parser):
    texts = ("CARROW (Wire) -", "Crews stopped work over pensions.", "Pensions are low.")
    assert introductions(parser, *texts)[1] == ["pensions"]


def test_a_name_stays_only_where_a_later_sentence_needs_it():
    settings = Settings(parser="spacy")
    assert "Okafor" not in compress(PROTEST, settings=settings).text
    first, _ = compress(f"{PROTEST} {SEQUEL}", settings=settings).sentences
    assert "Helen Okafor" in first.text
    assert (first.status, first.reason) == ("relaxed", "introduction")
    assert {token.reason for token in first.tokens if token.text in ("Helen", "Okafor")} == {"introduction"}


def test_the_grammar_level_looks_at_one_sentence():
    settings = Settings(parser="spacy", constraints="grammar")
    assert "Helen" not in compress(f"{PROTEST} {SEQUEL}", settings=settings).text


def test_a_brief_introduces_nobody_for_a_sentence_that_it_leaves_out():
    found = summarize(f"{PROTEST} {SEQUEL}", settings=Settings(parser="spacy", brief_words=8))
    assert found.brief.text.startswith("The council closed")
    assert "Okafor" not in found.brief.text


def test_a_given_name_leads_to_the_first_mention_however_that_was_worded(parser):
    texts = ("The town honoured Carrow Harbour Pilot Paul Brandt.", "Paul Brandt spoke.", "Paul was calm.")
    mentions = find_mentions(parser.parse(texts))
    assert [mention.is_full for mention in mentions] == [True, True, False]
    assert len({mention.person for mention in mentions}) == 1


def test_a_weekday_is_no_surname(parser):
    texts = ("The mayor spoke in Carrow Tuesday.", "Trading was halted Tuesday.")
    assert find_mentions(parser.parse(texts)) == []
