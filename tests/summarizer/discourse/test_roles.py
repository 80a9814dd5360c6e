"""A summary says who its people are. The sentences are invented."""

import pytest

from summarizer import Settings, compress
from summarizer.discourse.roles import role_needs

OPENING = "The old pier closed on Monday."
SAYING = "The damage is severe, said Helen Okafor, director of the harbour board."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SAYING, {"Helen": ["director"], "director": ["board"]}),
        ("Union spokesman Paul Brandt left.", {"Paul": ["spokesman"], "spokesman": ["Union"]}),
        ("They met Danish novelist Ada Voss.", {"Ada": ["novelist"], "novelist": ["Danish"]}),
        ("They met Sen. Ada Voss, a lawyer.", {"Ada": ["Sen.", "lawyer"]}),
        ("They met Ada Voss of the Carrow Herald.", {"Ada": ["Herald"], "Herald": ["Carrow"]}),
        ("They met the firm's lawyer, Ada Voss.", {"Ada": ["lawyer"], "lawyer": ["firm"]}),
        ("They met Senator Ada Voss of Ohio.", {"Ada": ["Senator"]}),
        ("They met Gen. Ada Voss, a surgeon.", {"Ada": ["surgeon"]}),
        ("They met Gen. Ada Voss.", {"Ada": ["Gen."]}),
        ("The deal was with budget airline Zandor.", {"Zandor": ["airline"], "airline": ["budget"]}),
        ("Zandor, a charity, sent tents.", {"Zandor": ["charity"]}),
        ("Two rebel commanders said that the bridge fell.", {"commanders": ["rebel"]}),
        ("The bridge fell, according to a Danish diplomat.", {"diplomat": ["Danish"]}),
        ("They met club manager Sir Tom Voss.", {"Tom": ["manager"], "manager": ["club"]}),
        ("Mr Voss, leader of the council, objected.", {"Voss": ["leader"], "leader": ["council"]}),
        ("Ada Voss, who runs the ferry, said that fares would rise.", {"Ada": ["runs"]}),
        ("Mrs Voss, who runs the ferry, said that fares would rise.", {}),
        (
            "Wales captain Tom Voss, who scored, said that he was glad.",
            {"Tom": ["captain"], "captain": ["Wales"]},
        ),
        ("William Tom Voss II, a former member, said that he was glad.", {"II": ["member"]}),
        ("The jet fell, according to Zandor, a website.", {"Zandor": ["website"]}),
        ("Ada Voss along with Tom Brandt left.", {}),
        ("Two rebel commanders crossed the bridge.", {}),
        ("They met Mrs Ada Voss, 54, on Monday.", {}),
        ("They flew to Graz, a city in Austria.", {}),
    ],
)
def test_what_a_name_or_a_speaker_needs(parser, text, expected):
    (sentence,) = parser.parse([text])
    words = [token.text for token in sentence.tokens]
    assert {words[kept]: [words[at] for at in any_of] for (kept,), any_of in role_needs(sentence)} == expected


def test_a_speaker_in_a_story_keeps_her_role_and_the_audit_says_why():
    _, found = compress(f"{OPENING} {SAYING}", settings=Settings(parser="spacy")).sentences
    assert "Helen Okafor, director of the" in found.text
    assert {token.text: token.reason for token in found.tokens}["director"] == "introduction"


def test_a_role_goes_with_its_name():
    text = f"{OPENING} Engineers will inspect the piles this week, after a visit by Mayor Ada Voss."
    _, found = compress(text, settings=Settings(parser="spacy")).sentences
    assert found.text.startswith("Engineers will inspect the piles")
    assert "Mayor" not in found.text and "Voss" not in found.text


@pytest.mark.parametrize(("text", "constraints"), [(SAYING, "all"), (f"{OPENING} {SAYING}", "grammar")])
def test_a_role_may_go_from_a_lone_sentence_or_at_the_grammar_level(text, constraints):
    *_, found = compress(text, settings=Settings(parser="spacy", constraints=constraints)).sentences
    assert "director" not in found.text


@pytest.mark.parametrize(("other", "is_needed"), [("Tom Voss", True), ("Tom Brandt", False)])
def test_a_title_stays_where_two_people_share_a_surname(other, is_needed):
    text = f"Ada Voss and {other} own the pier. Mr Voss sold the old boat on Monday."
    _, found = compress(text, settings=Settings(parser="spacy", rate=0.3)).sentences
    assert found.text.startswith("Mr Voss") == is_needed
