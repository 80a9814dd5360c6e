"""The articles in this file are invented."""

import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from compressor.compress import Compressor
from compressor.errors import InputError, ModelError
from compressor.models import model_path
from compressor.syntax import count_words
from compressor.types import Length
from summarizer import Settings, compress, summarize
from summarizer.api import background_idf, summarizer_for
from summarizer.briefs import teacher
from summarizer.briefs.cautions import cautions
from summarizer.briefs.concepts import Concepts, look_up, stems
from summarizer.briefs.model import load_salience_model
from summarizer.briefs.options import Candidate
from summarizer.briefs.story import CUT_COST, Story
from summarizer.briefs.train import concepts_of, train
from summarizer.sources import SAMPLE_FEED, Article, read_source
from tests.encoders import SMALL

SETTINGS = Settings(parser="spacy")
FERRY = """LISBON (Reuters) - A ferry carrying 200 passengers ran aground near the harbour on Tuesday after
its engines failed in thick fog, the coast guard said.

Captain Helen Okafor ordered an evacuation shortly after midnight. She praised the calm of the passengers.
But Okafor did not explain why the engines of the ferry failed.

"We were frightened. The ferry tilted and the passengers screamed in the fog," one traveller said.

Fishermen have demanded a new lighthouse for years. Insurers expect large claims from car owners."""


def brief(text, words=40, title=None):
    return summarize(text, title=title, settings=replace(SETTINGS, brief_words=words)).brief


def read(*texts):
    return summarizer_for(SETTINGS).read_all(texts, background_idf())


def check(document, words):
    summarizer = summarizer_for(replace(SETTINGS, brief_words=words))
    summarizer.__dict__.update(compressor=summarizer_for(SETTINGS).compressor)  # load the weights once
    found = summarizer.brief_of(document)
    assert 1 <= count_words(found.text) <= words
    assert found.text.split() == " ".join(part.text for part in found.sentences).split()
    positions = [part.position for part in found.sentences]
    assert positions == sorted(set(positions))
    for part in found.sentences:
        source = replace(
            document.sources[part.position], introductions=(), roles=()
        )  # those serve the summary
        assert len(part.keep) == len(source.sentence)
        if not found.text.endswith("…"):
            constraints = summarizer.compressor.problem(source, Length(1, words)).constraints
            assert [c.name for c in constraints if c.penalty is None and c.excess(part.keep) > 0] == []
    return found


@pytest.mark.parametrize("words", [1, 2, 3, 5, 8, 12, 20, 30, 40, 60, 75])
def test_every_budget_gives_a_coherent_brief_that_keeps_the_constraints(words):
    found = check(*read(FERRY), words)
    text = found.text
    assert "Reuters" not in text
    assert "frightened" not in text and "screamed" not in text  # each is half of a quotation
    assert "Okafor" not in text or text.index("Helen Okafor") < text.index("Okafor")
    for before, part in zip((None, *found.sentences), found.sentences, strict=False):
        if part.text.startswith(("She ", "But ")):
            assert before.position == part.position - 1


def test_the_sample_articles_fill_most_of_the_budget():
    texts = [entry.text for entry in read_source(str(SAMPLE_FEED)) if isinstance(entry, Article)]
    briefs = [check(document, 40) for document in read(*texts)]
    assert min(count_words(found.text) for found in briefs) >= 28
    assert any(not all(part.keep) for found in briefs for part in found.sentences)


def test_real_articles_keep_the_constraints_and_learned_salience_beats_tf_idf(shared):
    with (shared / "corpora/articles/test.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines][:12]
    learned = plain = 0
    for row, document in zip(rows, read(*(row["text"] for row in rows)), strict=True):
        check(document, 40)
        concepts, wanted = Concepts(document.sources), set(stems(row["reference"]).split())
        tf_idf = np.zeros(len(concepts.stems))
        tf_idf[concepts.stem_of] = [document.sources[at].salience.tf_idf[i] for at, i in concepts.places]
        chances, _ = load_salience_model().chances(concepts)
        learned += sum(concepts.stems[at] in wanted for at in np.argsort(chances)[-30:])
        plain += sum(concepts.stems[at] in wanted for at in np.argsort(tf_idf)[-30:])
    assert learned > plain


def test_an_article_that_fits_is_its_own_brief():
    text = "Bridge shut\n\nOSLO (AP) - The old bridge closed on Monday. But it may reopen soon."
    assert brief(text, count_words(text)).text == text
    assert brief(text, 11).text == "The old bridge closed on Monday. But it may reopen soon."


def test_where_no_sentence_fits_the_brief_names_the_topic_and_claims_nothing():
    text = "Police said that the alleged thief did not steal the painting."
    assert brief(text, 3).text in ("The alleged thief …", "The painting …", "Police …")


def test_a_topic_is_nothing_that_the_story_denies_and_no_bare_article():
    assert "cancer" not in brief("Doctors found no evidence of a cancer link to the town's water.", 3).text
    assert brief("The council has not closed the bridge.", 1).text == "Council …"


def test_a_standfirst_does_not_give_a_surname_before_the_name():
    text = "Zorbek was facing a long ban.\n\nThe rower Ada Zorbek has retired at the age of 35. She won."
    assert brief(text, 17).text.startswith("The rower Ada Zorbek")


def test_an_opening_that_withholds_a_name_comes_with_it_or_not_at_all():
    text = (
        "She is a prize-winning singer, a designer and a philanthropist. And now, far from slowing down, "
        "Ada Voss will not be missing what may be the least likely stage of all. Prize money of $3 million "
        "is on offer at the Carrow regatta. The Carrow regatta draws rowers from twelve countries."
    )
    assert brief(text, 24).text.startswith("Prize money")
    roomy = brief(text, 45).text
    assert roomy.startswith("She is") and "Ada Voss" in roomy


STRIKE = "Ferry pilots at the port of Carrow began a strike over pay on Monday morning. "
PILOT = "Ada Voss is a ferry pilot at the port. "


def test_a_note_on_the_writer_is_left_out():
    text = STRIKE + "Nobody could say for certain what would come next. " + PILOT
    assert "Voss" not in brief(text, 26).text


def test_a_newcomer_comes_with_what_ties_them_to_the_story():
    text = STRIKE + PILOT + "She said that nobody on the quay had had a rise in eleven years. Gulls flew by."
    assert "Voss" not in brief(text, 25).text
    assert "Voss is a ferry pilot at the port. She said" in brief(text, 39).text


def test_a_repeated_sentence_is_said_once():
    lead = "The ferry will not sail on Monday because of the storm. "
    text = lead * 2 + "Tickets will be refunded. A bus will run instead. The harbour office opens at nine."
    assert brief(text, 25).text.count("ferry") == 1


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "Ada Voss said: “We will build a pier. {} It opens in May.”",
            "Ada Voss said: “We will build a pier.”",
        ),
        ('"We want a pier. {} Work starts in May," Ada Voss said.', '"Work starts in May," Ada Voss said.'),
    ],
)
def test_an_article_that_is_one_quotation_gives_the_sentence_with_its_speaker(marked, expected):
    assert brief(marked.format("The town has waited ten years for it."), 12).text == expected


def test_a_short_sentence_comes_before_a_topic():
    text = "Police said that the alleged thief did not steal the painting. Prices fell sharply on Monday."
    assert brief(text, 3).text.startswith("Prices fell")


def test_a_sentence_too_long_to_compress_still_gets_a_brief():
    text = "The museum bought " + ", ".join(f"{number} coins" for number in range(2, 60)) + " and a vase."
    assert 1 <= count_words(brief(text).text) <= 40


def test_a_text_without_a_sentence_has_no_brief():
    assert brief("| Port | Ships |\n| Oslo | 12 |\n| Bergen | 9 |", 3) is None


def test_the_title_raises_the_words_that_it_mentions():
    concepts = Concepts(read(FERRY)[0].sources)
    plain, titled = (load_salience_model().chances(concepts, title)[0] for title in (None, "The insurers"))
    assert [concepts.stems[at] for at in np.flatnonzero(titled > plain + 1e-9)] == ["insurer"]


def test_the_title_steers_the_brief():
    text = "Farmers lost cattle in a flood. Teachers won prizes at a fair. Doctors found errors in a study."
    assert "Teachers" in brief(text, 6, "Teachers won prizes at fair").text
    assert "Doctors" in brief(text, 6, "Doctors found errors in study").text


def test_a_brief_builds_no_problem_of_its_own_and_leaves_the_summary_as_it_is(monkeypatch):
    built, build = [], Compressor.problems
    monkeypatch.setattr(Compressor, "problems", lambda *given: built.extend(given[1]) or build(*given))
    with_brief = summarize(FERRY, settings=SETTINGS)
    assert len(built) == len(set(map(id, built))) > 0
    alone = compress(FERRY, settings=SETTINGS)
    assert (alone.text, alone.brief) == (with_brief.text, None)
    assert summarizer_for(SETTINGS).brief_of(*read(FERRY)) == with_brief.brief


def test_the_signature_names_the_budget_and_the_model():
    signature = summarizer_for(replace(SETTINGS, brief_words=12)).signature
    assert f"brief=12:{load_salience_model().signature}" in signature.split("|")


def test_blank_text_is_refused():
    with pytest.raises(InputError, match="no text to summarize"):
        summarize(" \n")


def test_another_kind_of_model_is_refused():
    with pytest.raises(ModelError, match="not the salience model"):
        load_salience_model(model_path("joint"))


def test_briefs_do_not_import_scikit_learn():
    code = "import sys, summarizer.pipeline as p; p.load_salience_model(); print(*sys.modules)"
    assert "sklearn" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_a_salience_model_from_before_the_features_of_context_still_runs():
    model, concepts = load_salience_model(), concepts_of(read(FERRY)[0])
    known = concepts.stem_features(look_up(model.lexicon, concepts.stems), with_context=False)
    network = model.stem_network._replace(hidden=model.stem_network.hidden[: known.shape[1]])
    chances, _ = replace(model, stem_network=network).chances(concepts)
    assert chances == pytest.approx(network.chances(known))


def test_a_teacher_softens_the_labels_and_its_readings_are_kept(tmp_path):
    things = ["boats", "cars", "bikes", "tents", "drums", "lamps"]
    texts = [
        f"(CNN) Thieves stole {a}. Farmers sold {b} at a fair." for a in things for b in things if a != b
    ]
    documents = read(*texts)
    readings = [
        teacher.read(text, concepts_of(document), teacher=SMALL, work=tmp_path)
        for text, document in zip(texts, documents, strict=True)
    ]
    assert len(list(tmp_path.iterdir())) == len(texts)
    assert readings[0].is_read.all()
    assert len(np.unique(readings[0].states, axis=0)) == len(concepts_of(documents[0]).tokens)
    highlights = [text.partition(". ")[2] for text in texts]
    model = train(documents * 20, highlights * 20, readings=readings * 20, members=1, epochs=8)
    concepts = concepts_of(read("Thieves stole clocks. Farmers sold rugs at a fair.")[0])
    chances, _ = model.chances(concepts)
    assert chances[concepts.stems.index("rug")] > 0.5 > chances[concepts.stems.index("clock")]


def test_training_learns_what_the_highlights_favour_and_survives_saving(tmp_path):
    things = ["boats", "cars", "bikes", "tents", "drums", "lamps"]
    texts = [
        f"Thieves stole {a} on Monday. Farmers sold {b} at a fair." for a in things for b in things if a != b
    ]
    documents = read(*texts)
    model = train(documents * 20, [text.partition(". ")[2] for text in texts] * 20, members=1, epochs=8)
    model.to_file().write(tmp_path / "model.npz")
    concepts = Concepts(read("Thieves stole clocks on Monday. Farmers sold rugs at a fair.")[0].sources)
    chances, _ = load_salience_model(tmp_path / "model.npz").chances(concepts)
    assert chances[concepts.stems.index("rug")] > 0.5 > chances[concepts.stems.index("clock")]
    assert chances == pytest.approx(model.chances(concepts)[0], abs=1e-3)


@pytest.mark.parametrize(
    ("text", "head", "dependent"),
    [
        ("The mayor appeared in a photograph on Monday.", "appeared", "photograph"),
        ("Eleven people who were hurt remain in hospital.", "people", "hurt"),
        ("Last year, the show won a prize.", "won", "year"),
        ("The rower won gold at the 1996 games.", "won", "games"),
        ("The keeper was banned when he hit a steward in 2011.", "banned", "hit"),
        ("The brewer recently bought a dairy.", "bought", "recently"),
        ("Harbour Board officials resigned.", "officials", "Board"),
        ("Officers complain of a lack of trust.", "lack", "trust"),
        ("The talks resumed, but the main disputes remain.", "resumed", "remain"),
        ("The shop sells cats and dogs.", "cats", "dogs"),
        ('"We will build a very large hall," the mayor said.', "build", "very"),
    ],
)
def test_a_brief_may_not_make_a_risky_cut(text, head, dependent):
    (source,) = read(text)[0].sources
    tokens = source.sentence.tokens
    cut = source.sentence.subtrees[[token.text for token in tokens].index(dependent)]
    keep = [index not in cut for index in range(len(tokens))]
    assert keep[[token.text for token in tokens].index(head)]
    found = list(cautions(source, {}))
    assert any(constraint.excess(keep) > 0 for constraint in found)
    assert all(constraint.excess([True] * len(tokens)) <= 0 for constraint in found)


def test_an_aside_may_go():
    (source,) = read("The mayor, who is a doctor, opened a library.")[0].sources
    keep = [not 2 <= index <= 7 for index in range(len(source.sentence))]
    assert all(constraint.excess(keep) <= 0 for constraint in cautions(source, {}))


@pytest.mark.parametrize(
    ("cut", "risk", "is_allowed"), [("old", 0.02, True), ("old", 0.3, False), ("2013", 0.02, False)]
)
def test_little_risk_lifts_a_guess_but_not_the_bond_of_a_date(cut, risk, is_allowed):
    (source,) = read("The mayor closed the old bridge in 2013.")[0].sources
    top = [token.text for token in source.sentence.tokens].index(cut)
    keep = [index not in source.sentence.subtrees[top] for index in range(len(source.sentence))]
    assert all(found.excess(keep) <= 0 for found in cautions(source, {top: risk})) == is_allowed


def test_of_two_cuts_that_save_as_much_a_brief_makes_the_safer():
    (source,) = read("A popular mayor opened a new bridge.")[0].sources
    story = Story([source], load_salience_model(), None, 6)
    problem = summarizer_for(SETTINGS).compressor.problem(source, Length(1, 6))
    for risks, kept in (({1: 0.12, 5: 0}, "popular"), ({1: 0, 5: 0.12}, "new")):
        best = Candidate(story, 0, replace(problem, risks=risks), (), "auto").options(6)[0]
        assert (best.words, kept in best.text) == (6, True)


def test_several_slight_risks_cost_a_brief_more_than_their_sum_in_one_cut():
    (source,) = read("A popular mayor opened a new bridge.")[0].sources
    story, keep = Story([source], load_salience_model(), None, 6), tuple(at not in (1, 5) for at in range(8))
    assert story.option(0, keep, {1: 0.02, 5: 0.02}).value < story.option(0, keep, {1: 0.04, 5: 0}).value


def test_a_detail_costs_more_to_cut_from_the_opening():
    (source,) = read("A ferry sank near Lisbon.")[0].sources
    story, whole, cut = Story([source] * 2, load_salience_model(), None, 6), (True,) * 6, (1, 1, 1, 0, 0, 1)
    first, later = (story.option(at, whole, {}).value - story.option(at, cut, {}).value for at in (0, 1))
    assert first > later > 0


def test_with_no_judge_a_brief_pays_for_each_cut():
    (source,) = read("A popular mayor opened a new bridge.")[0].sources
    story, keep = Story([source], load_salience_model(), None, 6), tuple(at not in (1, 5) for at in range(8))
    assert story.option(0, keep, {}).value - story.option(0, keep, None).value == pytest.approx(2 * CUT_COST)
    assert (
        summarizer_for(replace(SETTINGS, constraints="none")).compressor.problem(source, Length(1, 6)).risks
        is None
    )


def test_one_of_two_quotations_is_enough_to_tell_what_was_said():
    text = (
        'The mayor said that "we want to mend the pier," adding that repairs "are likely to go on for weeks."'
    )
    assert brief(text, 12).text.startswith("The mayor said")


def test_an_opening_that_is_too_long_is_cut_harder_rather_than_left_out():
    text = (
        "Vandals have smashed windows and lamps at the old railway station in Carrow, the council said."
        " Tickets cost five pounds. The weather stayed dry."
    )
    assert check(*read(text), 9).text == "Vandals have smashed windows and lamps, the council said."


def test_a_sentence_that_breaks_off_at_a_comma_is_no_part_of_a_brief():
    (document,) = read(
        "A ferry sank. The owner of the ferry, who lives in Lisbon, told reporters on Monday, ."
    )
    story = Story(document.sources, load_salience_model(), None, 40)
    assert [story.objection(number) is None for number in range(len(document.sources))] == [True, False]


def test_a_reporters_credit_is_no_part_of_a_brief():
    filler = " ".join(f"Boat number {number} returned." for number in range(10))
    text = f"A ferry sank off Lisbon. {filler} Ana Duarte reported from Lisbon."
    assert "Duarte" not in brief(text, 46).text


def test_a_notice_to_the_reader_is_no_part_of_a_brief():
    text = "A ferry sank. Rain fell. You must buy a ferry ticket at the Lisbon harbour to board the ferry."
    assert (
        "You" not in brief(f"{text} {'Gulls flew by. ' * 5}", 22, "Buy a ferry ticket at Lisbon harbour").text
    )


def test_a_sentence_that_lacks_its_full_stop_does_not_run_into_the_next():
    text = FERRY.replace("the coast guard said.", "the coast guard said")
    assert "the coast guard said. " in brief(text, 50).text


@pytest.mark.parametrize(("source", "start"), [("", "Tarn"), (", officials said", "Plans")])
def test_an_opening_with_a_source_is_not_passed_over(source, start):
    text = (
        f"Plans that were meant to end years of delay at the harbour have been dropped{source}."
        " Zandor Shipping will sell its Lisbon ferries to Tarn Lines for $9m."
        " Tarn Lines will run the Lisbon ferries from May."
    )
    assert brief(text, 17, "Zandor Shipping sells Lisbon ferries to Tarn Lines").text.startswith(start)


def test_an_opening_that_the_title_echoes_is_not_passed_over():
    text = (
        "Plans that were meant to end years of delay at the harbour have been dropped after a single meeting."
        " Zandor Shipping will sell its Lisbon ferries to Tarn Lines for $9m."
        " Tarn Lines will run the Lisbon ferries from May."
    )
    title = "Zandor Shipping sells Lisbon ferries to Tarn Lines"
    assert brief(text, 21, title).text.startswith("Tarn")
    assert brief(text, 21, f"{title} as plans fail").text.startswith("Plans")


def test_an_opening_question_can_introduce_a_person():
    text = "Where is Helen Okafor? Okafor left town on Monday. Okafor has not called home since the storm."
    assert brief(text, 10).text.startswith("Where is Helen Okafor? Okafor")
