"""Sentences that are true in their place, and would mislead without a neighbour. They are invented."""

import pytest

from summarizer import Settings, summarize
from summarizer.discourse.afterthoughts import is_afterthought
from summarizer.discourse.aliases import names_meant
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
        ("That is twice the usual fare.", False),
        ("That is why the pier closed.", False),
        ("Not so many came.", False),
        ("So say we walk instead.", False),
        ("Wrong turns cost them an hour.", False),
    ],
)
def test_what_takes_back_the_sentence_before(text, expected):
    assert is_afterthought(text) == expected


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
