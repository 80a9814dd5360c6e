"""Sentences that are true in their place, and would mislead without a neighbour. They are invented."""

import pytest

from summarizer import Settings, summarize
from summarizer.discourse.afterthoughts import is_afterthought
from summarizer.discourse.aliases import names_meant
from summarizer.discourse.passages import passage_of
from summarizer.discourse.scenes import scene_of

NEWS = "A tram left its rails in Carrow on Monday."
MATCH = "Winger Tomas Reyl will miss Saturday's derby."


def word_at(sentences, place):
    return sentences[place[0]].tokens[place[1]].text


@pytest.mark.parametrize(
    ("before", "text", "word"),
    [
        ("Last year, a bus overturned in Tarn.", "Nine people died.", "year"),
        ("A bus overturned there in 1987.", "Nine people died.", "1987"),
        ("Two decades ago a bus overturned there.", "Nine people died.", "ago"),
        (
            "A bus overturned earlier this week.",
            "All nine riders are in hospital, a nurse said Monday.",
            "week",
        ),
        ("Elsewhere, a barge hit a lock in Tarn.", "Nine people were hurt.", "hit"),
        ("In a separate incident, a barge hit a lock.", "The skipper is in custody.", "hit"),
        ("A crane lifted it back.", "Engineers then tested the brakes.", "lifted"),
    ],
)
def test_a_sentence_that_goes_on_in_another_scene_needs_what_sets_it(parser, before, text, word):
    sentences = parser.parse([NEWS, before, text])
    assert word_at(sentences, scene_of(sentences, 2)) == word


@pytest.mark.parametrize(
    "texts",
    [
        (NEWS, "A bus overturned there in 1987.", "Police reopened the road on Tuesday."),
        (NEWS, "A bus overturned there in 1987.", "Police said the tram was empty."),
        (NEWS, "A bus overturned there in 1987.", "The tram is back in its depot."),
        (NEWS, "The driver joined the firm in April.", "The inquiry is expected to last a month."),
        (NEWS, "The line will close in 2031.", "Nine people were hurt."),
        (NEWS, "Police closed the road.", "Nine people were hurt."),
        (NEWS, "Police closed the road.", "If it snows, then buses will run."),
        ("Tarn Lines lost money in 2019.", "Fuel cost more in 2019.", "Ticket sales fell."),
    ],
)
def test_a_sentence_about_the_news_itself_needs_no_scene(parser, texts):
    assert scene_of(parser.parse(texts), 2) is None


@pytest.mark.parametrize(
    ("before", "text", "names"),
    [
        ("The club may recall Ivo Brandt.", "The winger scored twice in May.", ["Ivo"]),
        ("A goal was scored by Ivo Brandt.", "The unseeded Swede is delighted.", ["Ivo"]),
        ("Zandor has made a bid.", "The Danish brewer is confident.", ["Zandor"]),
        ("Reyl limped off in May.", "The winger needs surgery.", []),
        ("The club may recall Ivo Brandt.", "The stadium is sold out.", []),
        ("The club may recall Ivo Brandt.", "The Treasury is unmoved.", []),
    ],
)
def test_a_description_may_stand_for_a_name_that_has_just_come_in(parser, before, text, names):
    sentences = parser.parse([MATCH, before, text])
    assert [word_at(sentences, name) for _, name in names_meant(sentences, 2)] == names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("That is according to a lobby of landlords.", True),
        ("That, at least, is the gloomy view of the bakers.", True),
        ("Well, that’s what dock workers say.", True),
        ("Those were some of the claims at a rally.", True),
        ("So says a retired pilot.", True),
        ("Or so it seemed.", True),
        ("None of it was true.", True),
        ("Not quite.", True),
        ("Verdict: False.", True),
        ("They were a hoax.", True),
        ("She is simply wrong.", True),
        ("The correct figure is nine.", True),
        ("The conviction was later quashed.", True),
        ("However, that ban has since been lifted.", True),
        ("Two days later, a judge commuted the prison term.", True),
        ("She was eventually cleared of the theft.", True),
        ("The timetable was later changed.", False),
        ("A judge overturned the ban on Monday.", False),
        ("He was wrong to leave the pier.", False),
        ("That is twice the usual fare.", False),
        ("That is why the pier closed.", False),
        ("Not so many came.", False),
        ("So say we walk instead.", False),
        ("Wrong turns cost them an hour.", False),
    ],
)
def test_what_takes_back_the_sentence_before(text, expected):
    assert is_afterthought(text) == expected


@pytest.mark.parametrize(
    ("before", "text", "expected"),
    [
        ("Leaflets said that the pier would close for good.", "In fact it will shut for a day.", True),
        ("The pier is long.", "In fact it is the longest on the coast.", False),
        ("Claim: The pier will close.", "It is to be painted.", True),
        ("That is fine.", "But do not take it on the pier.", True),
        ("The pier will close for a week in May.", "But the beach will stay open.", False),
    ],
)
def test_some_afterthoughts_show_only_beside_the_sentence_before(before, text, expected):
    assert is_afterthought(text, before) == expected


@pytest.mark.parametrize(
    ("paragraph", "word"),
    [
        (["In 1987, a bus overturned in Tarn.", "The road was icy.", "Nine people died."], "1987"),
        (["The scenario was grim.", "A tram hit a wall.", "Nine people died in Carrow."], "scenario"),
        (["The north was the exception.", "Sales fell 27%."], "exception"),
        (["A house caught fire in Dunmere.", "Two children were taken to hospital."], "caught"),
        (["What if I have a season ticket?", "There is no charge."], "What"),
        (["In 1987, a bus overturned in Tarn.", "The road was icy.", "Carrow shut the line."], None),
        (["The scenario was grim.", "Police said that nobody was hurt."], None),
        (["The tram was new.", "Two children were taken to hospital."], None),
    ],
)
def test_a_paragraph_goes_on_in_the_scene_that_it_has_set(parser, paragraph, word):
    sentences = parser.parse([NEWS, *paragraph])
    found = passage_of(sentences, [0] + [1] * len(paragraph), len(paragraph))
    assert (found and word_at(sentences, found)) == word


def brief(text, words, title=None):
    return summarize(text, title=title, settings=Settings(parser="spacy", brief_words=words)).brief.text


@pytest.mark.parametrize("words", [8, 14, 20, 26])
def test_the_dead_of_an_old_crash_are_not_laid_to_a_new_one(words):
    text = (
        f"{NEWS} In 1987, a coach full of anglers overturned on a bend near the gasworks."
        " Nine passengers died in Carrow. Repairs will take weeks."
    )
    found = brief(text, words, "Carrow passengers died as tram left rails")
    assert "died" not in found or "1987" in found


@pytest.mark.parametrize(("words", "is_told"), [(8, False), (16, True)])
def test_a_claim_comes_with_whose_it_is_or_not_at_all(words, is_told):
    text = (
        "Rents in Carrow will double next year. That is the forecast of a landlords' lobby."
        " Tenants marched on Monday. Rain fell for hours."
    )
    found = brief(text, words)
    assert ("double" in found, "lobby" in found) == (is_told, is_told)


FILLER = "\n\nThe pier was built in 1902 and has two cafes. Anglers use it daily. A band plays there in June."


def test_a_fact_check_keeps_its_claim_its_source_and_its_verdict():
    check = "Carrow has banned dogs from its pier. That is the claim in a leaflet. It is not true."
    assert brief(check + FILLER, 20).startswith(check)


@pytest.mark.parametrize(("words", "is_told"), [(10, False), (22, True)])
def test_a_ruling_never_comes_without_its_reversal(words, is_told):
    text = "A court jailed the owner of Carrow Pier for fraud. The conviction was later quashed."
    found = brief(text + FILLER, words)
    assert ("jailed" in found, "quashed" in found) == (is_told, is_told)


@pytest.mark.parametrize("words", [12, 18, 22, 30])
def test_a_report_never_comes_without_its_correction(words):
    text = "Leaflets said that Carrow Pier would close for good. In reality it will shut for two days."
    found = brief(text + FILLER, words)
    assert ("for good" in found) == ("In reality" in found) == (words >= 18)


def test_a_brief_opens_after_a_greeting():
    assert brief(f"Good evening. Here's the latest.\n\n{NEWS}{FILLER}", 12).startswith("A tram left")


@pytest.mark.parametrize("words", [18, 22, 26])
def test_an_age_does_not_say_who_someone_is(words):
    text = (
        "A plumber has won the Carrow marathon. He ran in memory of his brother, Colin."
        " Colin, 57, died of a heart attack during the marathon. The course is hilly."
    )
    found = brief(text, words)
    assert "died" not in found or "brother, Colin" in found
