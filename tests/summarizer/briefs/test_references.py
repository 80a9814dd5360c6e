"""The sentences are invented."""

import pytest

from summarizer.briefs.references import References
from summarizer.pipeline import sources_of
from summarizer.salience import fit_idf


@pytest.fixture
def last_references(parser):
    """Of the last sentence: each reference's name and word, and the words that would resolve it."""

    def find(*texts):
        sentences = parser.parse(texts)
        references = References(sources_of(sentences, range(len(texts)), fit_idf([]))).of(len(texts) - 1)
        return [
            (
                found.name,
                sentences[-1].tokens[found.token].text,
                [sentences[number].tokens[index].text for number, index in sorted(found.antecedents)],
            )
            for found in references
        ]

    return find


MAYOR = "Mayor Helen Okafor opened a library on Monday."
STORM = "A storm flooded several roads on Monday."


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (
            (STORM, "Another storm hit the coast.", "The storm sank a boat."),
            ("description", "storm", ["storm"]),
        ),
        ((STORM, *["Schools closed early."] * 5, "The storm sank a boat."), ("description", "storm", [])),
        ((STORM, "Helen Okafor saw it from her window."), ("pronoun", "it", ["storm"])),
        ((STORM, "Helen Okafor said she paid what he asked."), ("pronoun", "he", [])),
        ((STORM, "Helen Okafor thanked him."), ("pronoun", "him", [])),
        ((STORM, "Helen Okafor gave him the keys."), ("pronoun", "him", [])),
        ((STORM, "Helen Okafor spoke to her."), ("pronoun", "her", [])),
        ((STORM, "Helen Okafor drove home and sent her inside."), ("pronoun", "her", [])),
        ((STORM, "Helen Okafor tried to stop her."), ("pronoun", "her", [])),
        ((STORM, "Helen Okafor asked police to protect her."), ("pronoun", "her", ["Helen"])),
        ((STORM, "Helen Okafor took the keys with her."), ("pronoun", "her", ["Helen"])),
        (("Helen Okafor QC spoke in court.", "Okafor left early."), ("full-name", "Okafor", ["Helen"])),
        (("Helen Okafor MP spoke on Monday.", "Ms Okafor left early."), ("full-name", "Okafor", ["Helen"])),
        ((MAYOR, "Attempts by other towns to do so failed."), ("pointer", "so", ["opened"])),
        ((MAYOR, "Paul Brandt had not planned such a thing."), ("pointer", "such", ["opened"])),
        ((MAYOR, "Paul Brandt opened a similar hall."), ("pointer", "similar", ["opened"])),
        ((STORM, MAYOR, "Paul Brandt told the newspaper nothing."), ("description", "newspaper", ["opened"])),
        (
            (STORM, "Rivals claim that the mayor lied.", "Paul Brandt denied the allegation on local radio."),
            ("description", "allegation", ["claim"]),
        ),
        (
            (STORM, "A minister said that aid was coming.", "Paul Brandt promised forty boats."),
            ("name", "Brandt", ["minister"]),
        ),
        (
            (
                STORM,
                "Research shows that floods are commoner.",
                "Towns are ill prepared, according to the study.",
            ),
            ("description", "study", ["Research"]),
        ),
        (
            (STORM, "Volunteers came from Carrow and Dunmere.", "The Carrow group brought a boat."),
            ("description", "group", ["Carrow"]),
        ),
        (
            (STORM, "A group of hikers is missing.", "The group of nine people includes a child."),
            ("description", "group", ["group"]),
        ),
        ((STORM, "If so, the harvest is lost."), ("connective", "lost", ["flooded"])),
        ((STORM, "Two days later, a dam burst."), ("connective", "burst", ["flooded"])),
        ((STORM, "But not before the mayor left."), ("connective", "not", ["flooded"])),
        ((STORM, "Even so, schools opened."), ("connective", "opened", ["flooded"])),
        (
            ("A lawyer, Denise King, took the case.", "King said that it was won."),
            ("full-name", "King", ["Denise"]),
        ),
        (("Police arrested Tarek al-Masri.", "Masri denied it."), ("full-name", "Masri", ["Tarek"])),
        (("Fans met Pablo Ortiz Vega.", "Ortiz Vega left early."), ("full-name", "Vega", ["Pablo"])),
        (("Police held Tom Hale.", "Susan Hale wept.", "Mrs Hale left."), ("full-name", "Hale", ["Susan"])),
        ((MAYOR, "Which brings us to the budget."), ("connective", "Which", ["opened"])),
        ((MAYOR, "Both were closed by noon."), ("pointer", "Both", ["opened"])),
        ((MAYOR, "Reports at the time praised the design."), ("connective", "time", ["opened"])),
        ((MAYOR, "Okafor thanked the builders."), ("full-name", "Okafor", ["Helen"])),
        ((MAYOR, "Mrs Okafor thanked the builders."), ("full-name", "Okafor", ["Helen"])),
        ((MAYOR, "Critics mocked Okafor's speech."), ("full-name", "Okafor", ["Helen"])),
        (
            ("Police arrested Tarek al-Masri.", "A judge freed al-Masri."),
            ("full-name", "al-Masri", ["Tarek"]),
        ),
        (
            ("Police arrested Paul Brandt Jr. today.", "A judge freed Brandt."),
            ("full-name", "Brandt", ["Paul"]),
        ),
        ((STORM, "Nobody died, said Helen Okafor, a nurse."), ("role", "Okafor", ["nurse"])),
        ((MAYOR, "She thanked the builders."), ("pronoun", "She", ["Helen"])),
        ((MAYOR, "She made a speech.", "She left early."), ("pronoun", "She", ["Helen", "She"])),
        ((MAYOR, STORM, "She thanked the builders."), ("pronoun", "She", [])),
        ((STORM, "Farmers said they lost crops."), ("pronoun", "they", ["Farmers"])),
        ((STORM, "In her speech, Helen Okafor promised aid."), ("pronoun", "her", ["Helen"])),
        ((MAYOR, STORM, "But schools stayed open."), ("connective", "But", ["flooded"])),
        ((STORM, "In response, schools closed."), ("connective", "response", ["flooded"])),
        ((STORM, "As a result, schools closed."), ("connective", "result", ["flooded"])),
        ((STORM, "In May, for example, schools closed."), ("connective", "example", ["flooded"])),
        ((STORM, MAYOR, "Farmers dread such storms."), ("pointer", "such", ["opened"])),
        (("A choir hired Marco Di Lauro.", "Singers cheered Di Lauro."), ("full-name", "Lauro", ["Marco"])),
        (("A bomber called Zorbex flew again.", "Zorbex needed repairs."), ("name", "Zorbex", ["Zorbex"])),
        (("Police found a girl, Maria, on Monday.", "Maria is well."), ("name", "Maria", ["Maria"])),
        ((STORM, "It is expected to weaken overnight."), ("pronoun", "It", ["storm"])),
        ((STORM, "It was so strong that trees fell."), ("pronoun", "It", ["storm"])),
        ((STORM, "Other towns were spared."), ("pointer", "Other", ["flooded"])),
        ((STORM, "A co-pilot said that he saw smoke."), ("pronoun", "he", ["co-pilot"])),
        ((STORM, "A duchess opened her garden."), ("pronoun", "her", ["duchess"])),
        (
            (MAYOR, "A barge struck the pier.", "Nobody was hurt in the collision."),
            ("description", "collision", ["struck"]),
        ),
        (
            (MAYOR, "A boiler exploded.", STORM, "The blast hurt nobody."),
            ("description", "blast", ["exploded"]),
        ),
        (
            ("A hall can host, teach and shelter.", "This library manages all three cheaply."),
            ("pointer", "three", ["host"]),
        ),
        (("I grew up by the sea.", "I still sail."), ("speaker", "I", ["I"])),
        ((STORM, MAYOR, "The damage was slight."), ("description", "damage", ["opened"])),
        ((STORM, MAYOR, "The cause is unknown."), ("description", "cause", ["flooded", "opened"])),
        ((STORM, "Schools closed as well."), ("connective", "well", ["flooded"])),
        ((STORM, "Schools closed and also cancelled exams."), ("connective", "also", ["closed"])),
        ((STORM, '"Twice a year," the mayor said.'), ("pointer", "said", ["flooded"])),
        ((STORM, "The latest example: a bridge fell."), ("connective", "example", ["flooded"])),
        ((STORM, "At issue is a bridge."), ("connective", "issue", ["flooded"])),
        ((STORM, "Speaking of bridges, one fell."), ("connective", "Speaking", ["flooded"])),
        (
            ("Tarn sued after Zandor cut fares.", "The airline is calm."),
            ("description", "airline", ["Zandor"]),
        ),
        ((STORM, "The worst was in the valley."), ("pointer", "worst", ["flooded"])),
        ((STORM, "Paul Brandt toured both farms."), ("pointer", "both", ["flooded"])),
        ((STORM, "A village suffered the same fate."), ("pointer", "same", ["flooded"])),
        ((STORM, "Leeds was fourth with nine floods."), ("pointer", "fourth", ["flooded"])),
        ((STORM, "Leeds came second."), ("pointer", "came", ["flooded"])),
        (
            ("A farmer has started a petition.", "In his petition, Paul Brandt asks for a dam."),
            ("description", "petition", ["petition"]),
        ),
        ((MAYOR, STORM, "Helen Okafor is a former nurse."), ("name", "nurse", ["Okafor"])),
        ((STORM, "Those roads remain shut."), ("pointer", "Those", ["roads"])),
        ((STORM, MAYOR, "The storm has passed."), ("description", "storm", ["storm"])),
        (
            ("A nurse caught a fever.", "A jet flew the patient home.", "The patient is well."),
            ("description", "patient", ["caught", "patient"]),
        ),
        (
            ("A nurse caught a fever.", "A jet flew a patient home.", "The patient is well."),
            ("description", "patient", ["patient"]),
        ),
        ((MAYOR, STORM, "The former teacher promised aid."), ("description", "teacher", ["Okafor"])),
    ],
)
def test_a_word_is_tied_to_what_explains_it(last_references, texts, expected):
    assert expected in last_references(*texts)


@pytest.mark.parametrize(
    "texts",
    [
        (STORM, "Schools will reopen this week."),
        (STORM, "Those who stayed were safe."),
        (STORM, "Officials said that schools closed."),
        (STORM, "US officials promised aid."),
        (STORM, "Instead of buses, trains will run."),
        (STORM, "Farmers in Zarvani, also known as Tarn, lost crops."),
        (STORM, "Everyone dreads that moment when lights fail."),
        (STORM, "It is believed that several farms lost crops."),
        (STORM, "It will be months before trains run."),
        (STORM, "When it comes to floods, Leeds is unlucky."),
        (STORM, "Cod and other fish are scarce."),
        (STORM, "Floods are common these days."),
        ("Talks with Iran ended on Monday.", "Iran wants a new deal."),
        ("Troops arrived in Zarvani on Monday.", "Zarvani's streets were empty."),
        (STORM, "Officials closed all three schools."),
        ("But they came anyway.",),
    ],
)
def test_what_stands_alone_needs_nothing(last_references, texts):
    assert last_references(*texts) == []


@pytest.mark.parametrize(
    "text",
    [
        "Farmers lost crops on both sides.",
        "Floods closed both roads and railways.",
        "Leeds got the same help as York.",
        "Leeds is the second city to flood.",
    ],
)
def test_a_pair_or_a_rank_that_its_own_sentence_explains_points_to_no_other(last_references, text):
    assert "pointer" not in [name for name, _, _ in last_references(STORM, text)]


@pytest.mark.parametrize(
    ("first", "expected"), [(STORM, {1}), ("A storm flooded a refinery of Zandor on Monday.", set())]
)
def test_a_sentence_that_only_says_what_a_new_name_is_waits_for_the_next(parser, first, expected):
    texts = (first, "Zandor is the state oil company.", "Fuel may run short.")
    sources = sources_of(parser.parse(texts), range(len(texts)), fit_idf([]))
    assert References(sources).half_introductions() == expected
