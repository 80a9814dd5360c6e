"""What the constraints forbid and allow, whatever any model would score. The sentences are invented."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from compressor.constraints import Rulebook, judge
from compressor.constraints.build_phrases import find_phrases
from compressor.constraints.build_terms import find_terms
from compressor.constraints.grammar import coordination
from compressor.constraints.meaning import names
from compressor.constraints.valency import Valency
from compressor.enclosures import find_enclosures
from compressor.errors import SettingError
from compressor.syntax import ROOT, Rival


def broken_by(parser, marked, rulebook):
    """The names of the constraints that deleting the [bracketed] words would break."""
    text = re.sub(r"[\[\]]", "", marked)
    cuts = [
        range(found.start() - 2 * number, found.end() - 2 * number - 2)
        for number, found in enumerate(re.finditer(r"\[.*?\]", marked))
    ]
    (sentence,) = parser.parse([text])
    keep = [not any(token.start in cut for cut in cuts) for token in sentence.tokens]
    assert not all(keep)
    constraints = rulebook.constraints(sentence, find_enclosures(sentence))
    return {constraint.name for constraint in constraints if constraint.excess(keep) > 0}


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("modifier-needs-head", "The mayor opened the new [bridge] on Friday."),
        ("preposition", "The mayor spoke [at] the harbour."),
        ("subject", "[The mayor] opened the bridge."),
        ("object", "The mayor opened [the bridge] on Friday."),
        ("auxiliary", "The bridge [has] been opened."),
        ("auxiliary", "The bridge [is] very old."),
        ("marker", "The mayor hopes [to] open the bridge."),
        ("marker", "The ferry line confirmed [that] it sold tickets."),
        ("whole-list", "The choir won in Carrow[, Dunmere] and Leeds."),
        ("whole-list", "The mayor thanked Lee[, Ortiz] and Duarte."),
        ("whole-list", "Norway[, Sweden] and Denmark include the tax in prices."),
        ("particle", "The firm laid [off] forty workers."),
        ("determiner", "The mayor opened [a] bridge."),
        ("determiner", "He sold one [of his] tractors [last] spring."),
        ("complement", "The town depends [on its harbour]."),
        ("complement", "The clerk put the files [in a drawer]."),
        ("noun-complement", "The club won a series [of matches]."),
        ("comparison", "The new line is faster [than the old one]."),
        ("conjunction", "The shop sells bread and [cheese]."),
        ("conjunction", "The shop sells bread, milk [and cheese]."),
        ("agreement", "The driver [and the guard] were questioned."),
        ("agreement", "Talks between the union [and the firm] ended."),
        ("agreement", "The presidents of Peru [and Chile] met."),
        ("marker", "The road was flooded, [so] the buses stopped."),
        ("conjunction", "The clerk didn't just bend the rules[, he broke them]."),
        ("whole-list", "The storm killed 12 fishermen [and three children]."),
        ("complement", "The witness referred to it [as a nightmare]."),
        ("complement", "The board is taking the threat [seriously]."),
        ("complement", "The pilot walked away [with the top prize]."),
        ("noun-complement", "For reasons [unclear to the staff], the clock stopped."),
        ("doubtful-parse", "The choir hoped to give the concert [Sunday], Carrow Harbour Day."),
        ("conjunction", "From a fire in Leeds [to a flood in York], the week was full of news."),
        ("fixed-expression", "Not [even] a storm could stop the race."),
        ("doubtful-parse", "Once the dough is chilled by[, say, opening a window], the loaf is spoiled."),
        ("whole-list", "The crew comprises two pilots [and a cook]."),
        ("fixed-expression", "The judge told him to stay away [from the harbour]."),
        ("fixed-expression", "The board decides case [by case]."),
        ("determiner", "The family left the island [last] December."),
        ("complement", "The guide took us [into the old mine]."),
        ("complement", "It was the harbour master [who raised the alarm]."),
        ("quantity", "They married two weeks [after hail ruined the harvest]."),
        ("fixed-expression", "The dance took the village, and later the county[, by storm]."),
        (
            "conjunction",
            "She sold 7 percent of the herd in her first year [and 5 percent] in her second year.",
        ),
        ("doubtful-parse", "The date depends [on the weather] and on the tides."),
        ("doubtful-parse", "The spring lies [half a mile] (a short walk) from the abbey."),
        ("complement", "The board sent a [strongly] worded letter."),
        ("complement", "The hearing will take place [on Monday]."),
        ("complement", "The witness distanced herself [from the report]."),
        ("complement", "Police said that the guard shot [at a van]."),
        ("complement", "The mayor named Ana Duarte, a nurse[, as her deputy]."),
        ("complement", "The general bombed the rebels [to the table]."),
        ("complement", "The message to voters is simple[: the town is broke]."),
        ("noun-complement", "The crowd showed little enthusiasm [for the plan]."),
        ("noun-complement", "The mayor spoke to the people [who lost their homes]."),
        ("noun-complement", "The board rejected his contention [that the pier was safe]."),
        ("conjunction", "The law covers boats [as well as] cars."),
        ("conjunction", "The poll put Leeds in second place and York [in third]."),
        ("whole-list", "The town's exports are wool[, fish] and timber."),
        ("inversion", "[Then] came the drummers."),
        ("main-clause", "[The mayor smiled] when the bridge opened."),
        ("whole-word", "The mayor did[n't] attend."),
        ("punctuation", "The mayor, [a keen sailor,] opened the harbour."),
        ("punctuation", "The mayor, a keen sailor[,] opened the harbour."),
        ("punctuation", "The pier rotted and, [after two accidents,] the town closed it."),
        ("punctuation", "The guards -- one hit in the arm, [the other in the leg --] have left hospital."),
        ("punctuation", "The Salem, [Oregon,] library has reopened."),
        ("complement", "You must be a resident [to vote in the poll]."),
        ("subject", "It takes ten years [for a walnut tree] to fruit."),
        ("marker", "[Asked by a reporter] if the pier was safe, the mayor nodded."),
        ("complement", "Guards stopped the boats, some of them [carrying fuel]."),
        ("complement", "The judge sentenced him [to six years]."),
        ("complement", "The ministers have spoken [about a new tunnel]."),
        ("complement", "The mayor has the power, as harbour master[, to close the pier]."),
        ("noun-complement", "The storm left the crew in a [dangerous] situation."),
        ("noun-complement", "The captain lived a [quiet] life."),
        ("noun-complement", "There is a lifeboat [in the old harbour]."),
        ("noun-complement", "A man [who stole a ferry] has surrendered."),
        ("noun-complement", "Critics attacked the mayor's choice [to close the pier]."),
        ("noun-complement", "The firm reported receipts [of $200,000]."),
        ("noun-complement", "Prosecutors dropped the charges [against the pilot]."),
        ("comparison", "The new ferry sails [faster than the old one]."),
        ("comparison", "She was just as calm [on the bridge]."),
        ("quantity", "The farmer counted 9 missing and 14 [injured in the flock], his son said."),
        ("doubtful-parse", 'He described the pilots as ["slow and far too careless"].'),
        ("final-punctuation", "The mayor opened the harbour[.]"),
        ("final-punctuation", "The bridge is safe[, is it not]?"),
        ("paired-brackets", "The port authority (PA[)] raised its fees."),
        ("paired-quotation-marks", 'The mayor called it ["]a fine day for the whole town".'),
    ],
)
def test_grammar_forbids(parser, name, marked):
    assert name in broken_by(parser, marked, Rulebook("grammar"))


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("negation", "The coach has [never] won a title."),
        ("negation", "[Few] voters trust the plan."),
        ("negation", "The pump [hardly] works."),
        ("negation", "The club [no longer] owns the ground."),
        ("hedge", "The blaze was [probably] started by lightning."),
        ("contrast", "The ferry sailed at noon[, but it returned within an hour]."),
        ("attribution", '"The pier is safe. [We checked it twice,]" [the mayor said].'),
        ("restriction", "The fund rewards towns [that cut their debt]."),
        ("restriction", "The firm closed its [Polish] branch."),
        ("restriction", "Parking fines totalled $40,000 [in August]."),
        ("restriction", "None of the firms [that bid] had a licence."),
        ("quantity", "The hatchery could raise 900 salmon [a year]."),
        ("quantity", "The pier will reopen by March [2031]."),
        ("determiner", "The harbour has [such] a crane."),
        ("antecedent", "[Because Lee slipped when he ran,] the fall ended his season."),
        ("restriction", "You cannot grasp the town's wish to grow [without seeing its harbour]."),
        ("restriction", "Why were the boats moored [in a private dock]?"),
        ("quantity", "[For every job lost,] the firm creates a new post."),
        ("restriction", "The law needs a vote [in the senate] or a vote in the regions."),
        ("restriction", "The union supports a [staggered] timetable."),
        ("name", "Critics had little praise for [de] Soto."),
        ("hedge", "Doctors found a [possible] cause."),
        ("modality", "Prices [might] rise."),
        ("allegation", "The clerk [reportedly] forged the deeds."),
        ("allegation", "Officers held the [alleged] thief."),
        ("attribution", "[Campaigners say] the dam is unsafe."),
        ("attribution", "The dam is unsafe[, campaigners say]."),
        ("attribution", "The dam[, campaigners say,] is unsafe."),
        ("attribution", "The dam is unsafe[, according to campaigners]."),
        ("condition", "The fair will go ahead [unless it snows]."),
        ("condition", "He faces ten years in jail [if convicted]."),
        ("condition", "The loan will be paid [only after parliament approves it]."),
        ("alternative", "The fault lies with the pump [or the valve]."),
        ("quantity", "The fund lost $3 [million] in May."),
        ("quantity", "The storm closed [up to] 40 schools."),
        ("quantity", "The storm closed [at least] 40 schools."),
        ("quantity", "Rents rose to 900 euros [a month]."),
        ("quantity", "Seven men [and women] were freed."),
        ("restriction", "The town has only one [public] library."),
        ("name", "The [Falcon] 9 rocket landed."),
        ("identity", "He has a [non-fatal] illness."),
        ("identity", "The [former] coach spoke."),
        ("identity", "He carried a [fake] passport."),
        ("compound", "He suffered a [heart] attack."),
        ("modifier-needs-head", "[An aide to] the senator resigned."),
        ("name", "Flights to [South] Africa resumed."),
        ("name", "The Museum [of Modern Art] closed early."),
        ("restriction", "The inspectors found no [serious] faults."),
        ("restriction", "The pill is not safe [for children]."),
        ("restriction", "It is the tallest [octagonal] tower."),
        ("restriction", "Every driver [who speeds] gets a fine."),
        ("restriction", "If [heavy] rain falls, the match will stop."),
        ("restriction", "The city banned [diesel] cars [in the centre]."),
        ("restriction", "Sales rose 4% [in Norway]."),
        ("restriction", "The gym offers free towels [to those who book]."),
        ("restriction", "The farmer expects the lambs to arrive [within days]."),
        ("restriction", "[In twenty years,] we had never seen a shark."),
        ("hedge", "A strike is now [more] likely."),
        ("compound", "The story spread on [social] media."),
        ("compound", "The [grand] jury met on Monday."),
        ("quantity", "Divers found the bell in a cove, about 8 kilometers [(5 miles) east of the abbey]."),
        ("attribution", "[To her critics,] the plan is a fraud."),
        ("attribution", '["Come down from there,"] the guard implores.'),
        ("contrast", "The pier is not a ruin[; it is a monument]."),
        ("compound", "The judge ordered a [closed] door hearing."),
        ("condition", "[Without rest,] crews are more likely to err."),
        ("restriction", "All 40 people [on board the ferry] were rescued."),
        ("restriction", "It is the least-visited island [in the region]."),
        ("condition", "Most anglers would swap their boat [for a week of sunshine]."),
        ("restriction", "It is foolish to buy a stove [which could poison the guests]."),
        ("restriction", "Almost all [cheap] paper comes from pine."),
        ("restriction", "The tram scheme is ahead in the polls [in Leeds]."),
        ("restriction", "Earlier finds were made on islands [with warm winters]."),
        ("restriction", "[On such repairs,] it appears that the landlord has nothing to offer."),
        ("restriction", "Only twice has the river topped the wall [and not flooded the mill]."),
        ("restriction", "[In mice,] the diet appears to slow ageing."),
        ("restriction", "No climber had reached the ledge [and managed to return]."),
        ("name", "The Centre for Storm Warning [and Rescue] issued an alert."),
        ("attribution", "[Per reports,] the pier is unsafe."),
        ("attribution", '[Ana Duarte:] "The pier is safe."'),
        ("attribution", "The loss was estimated at $4 million [by the insurers]."),
        ("condition", "We know that [without the pumps,] the town would have flooded."),
        ("condition", "The fair will close if it rains [and the river rises]."),
        ("condition", "The drug works[, at least in mice]."),
        ("restriction", "[In a small town,] news travels fast."),
        ("restriction", "[Under the old law,] pilots did not need a licence."),
        ("restriction", "[Of the 40 boats,] half were wrecked."),
        ("restriction", "It was the largest sale of land [in the college's history]."),
        ("restriction", "Pupils will not sing the anthem [in French]."),
        ("restriction", "Her letters [to ministers] were never answered."),
        ("restriction", "A [loaded] ferry must carry a doctor."),
        ("restriction", "Pilots earn more than nurses [with ten years of service]."),
        ("restriction", "Lee studied law [in Leeds], while Ortiz studied law in York."),
        ("identity", "The use of [unlicensed] boats is a risk."),
        ("identity", "They hope to build a [better] world."),
        ("identity", "The pilot was [mentally] ill."),
        ("compound", "The probe has left the [solar] system."),
        ("quantity", "The ferry calls once [a year]."),
        ("antecedent", "The tailor sewed a coat [for Ana Duarte] when she became mayor."),
        ("antecedent", "[After the pupils arrived,] the head thanked them."),
    ],
)
def test_meaning_forbids(parser, name, marked):
    assert name in broken_by(parser, marked, Rulebook("all"))


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ('"The noise is unbearable [to the neighbours]," she said.', 5, 9),
        ('He wrote, "Tonight, [Mary] and I tested positive for flu."', 4, 8),
    ],
)
def test_an_editors_insertion_stays_with_its_word(parser, text, first, last):
    (sentence,) = parser.parse([text])
    keep = [not first <= index <= last for index in range(len(sentence))]
    constraints = Rulebook().constraints(sentence, find_enclosures(sentence))
    assert "restriction" in {constraint.name for constraint in constraints if constraint.excess(keep) > 0}


def listed_cuts(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def test_each_listed_cut_is_forbidden(parser):
    cases = [line.split(" ", 1) for line in listed_cuts("forbidden_cuts.txt")]
    assert cases
    assert [marked for name, marked in cases if name not in broken_by(parser, marked, Rulebook())] == []


@pytest.mark.parametrize(
    ("rule", "text", "kept", "needed"),
    [
        (coordination.floating_quantifiers, "Lee and Ortiz, both from Leeds, won.", "both", "from"),
        (names.names, "The reef was mapped by Ortiz et al. in May.", "et", "Ortiz"),
    ],
)
def test_some_pairs_hold_by_position_whatever_the_tree_says(parser, rule, text, kept, needed):
    (sentence,) = parser.parse([text])
    flat = [replace(token, head=sentence.root, deprel="dep") for token in sentence.tokens]
    flat[sentence.root] = sentence.tokens[sentence.root]
    words = [token.text for token in flat]
    draft = Rulebook().draft(replace(sentence, tokens=tuple(flat)), ())
    assert ((words.index(kept),), (words.index(needed),)) in draft.needs[rule]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("The mill thrived in the '60s and late '70s.", []),
        ("The class of '05 met at the nurses' home.", []),
        ("The choir sang at Regatta '84, and at two weddings.", []),
        ("She called it '40 wasted years' on Monday.", ["40 wasted years"]),
    ],
)
def test_a_shortened_year_opens_no_quotation(parser, text, quoted):
    (sentence,) = parser.parse([text])
    found = [" ".join(sentence.tokens[at].text for at in one.inside) for one in find_enclosures(sentence)]
    assert found == quoted


@pytest.mark.parametrize(
    "marked",
    [
        "The pier rotted and[, after two accidents,] the town closed it.",
        "The mayor[, a keen sailor,] opened the [new] harbour [on Friday].",
        "[On Monday,] the firm hired forty drivers.",
        "The shop sells bread[, milk] and cheese.",
        "The mayor addressed the Harbour Committee [on Monday].",
        "The port authority [(PA)] raised its fees.",
        "Police said [that] the road was closed [on Sunday].",
        "[However,] [President] Ana Duarte signed the bill.",
        "The ferry sailed at noon[, and it returned within an hour].",
        "[In recent days,] critics have attacked the plan, which does not cover the port.",
        "The jury did not believe the witness[, who had changed his story].",
        "The mayor said that the council closed the pier [on Monday].",
        "The jury awarded the prize to Ann Lee[, a painter].",
        "The mayor thanked the crew[, ignoring the rain].",
        "The mayor did not vote [and has resigned].",
        "The chef denied rumours[, spread by a rival,] that he used frozen fish.",
        "The repairs will cost about $5m [(£3m)], similar to the last bill.",
        "Many towns followed, including Carrow[, Dunmere] and Leeds.",
        "[On Monday,] [Labour leader] Ann Lee visited the port.",
        "The mayor opened the bridge [and thanked the builders].",
        "The harbour board [yesterday] opened a second slipway.",
        "There is [also] a second slipway.",
        "She paints landscapes [as well].",
        "She paints landscapes[, too].",
        "The mayor announced [that] she would resign.",
        "The ferry line confirmed [that] it had sold the pier.",
        "The ports include Carrow[, Dunmere] and Leeds.",
        "The mayor told the pilots [that] she would resign.",
        "Two sailors are in hospital [after a crane fell on the quay].",
        "Reporters [and photographers] visited the port in 1990.",
        "The quarry reopened in May[, providing work for forty people].",
        "The mayor flew to Lisbon[, where she has a flat].",
        "The port needs a [much] larger crane.",
        "The bakery had not[, as of Friday,] hired a manager.",
        "The hall shows the work of Ada Voss[, who died in 1990].",
        'The author[, who wrote "Salt and Tides,"] is on her last tour.',
        "The mayor thanked Ann Lee[, who built the pier, as well as the slipway].",
    ],
)
def test_sound_deletions_are_allowed(parser, marked):
    assert broken_by(parser, marked, Rulebook("all")) == set()


def test_no_rule_overreaches_to_a_listed_sound_cut(parser):
    cases = listed_cuts("sound_cuts.txt")
    assert cases
    broken = {marked: broken_by(parser, marked, Rulebook()) - {judge.NAME} for marked in cases}
    assert {marked: found for marked, found in broken.items() if found} == {}


def test_the_levels_differ(parser):
    marked = "[Campaigners say] the dam is unsafe."
    assert broken_by(parser, marked, Rulebook("grammar")) == set()
    assert broken_by(parser, "[The] dam is [not] safe.", Rulebook("none")) == set()


def test_a_verb_is_not_taken_for_the_adjective_that_it_spells(parser):
    assert broken_by(parser, "The mayor[, who owns hotels,] opened the bridge.", Rulebook()) == set()


def test_quotations_can_be_kept_whole(parser):
    marked = '"We will [certainly] build a new harbour for the town," the mayor said.'
    assert broken_by(parser, marked, Rulebook()) == set()
    assert broken_by(parser, marked, Rulebook(quotations="whole")) == {"whole-quotation"}


def test_a_user_adds_words_and_phrases(parser, tmp_path):
    path = tmp_path / "words.toml"
    path.write_text('protect = ["near the station"]\nidentity = ["Colourful"]\n')
    own = Rulebook(word_lists=str(path))
    marked = "The shop sells [colourful] phones [near the station]."
    assert broken_by(parser, marked, Rulebook()) == set()
    assert broken_by(parser, marked, own) == {"identity", "protected-phrase"}
    assert own.signature != Rulebook().signature


@pytest.mark.parametrize(
    ("entry", "text", "protected"),
    [
        ("vitamin D", "The clinic sells milk with vitamin D.", "vitamin D."),
        ("[sic]", "He wrote to the mair [sic] on Monday.", "[ sic ]"),
        ("side effect", "She took the pills despite their side-effects.", "side-effects"),
        ("long-term", "It helps the town in the long term.", "long term"),
        ("long-term", "It is a long\u2011term plan.", "long\u2011term"),
        ("sister company", "It owns two sister companies.", "sister companies"),
        ("test in mice", "They began tests in mice.", "tests in mice"),
        ("art", "The party started with smart artists.", ""),
    ],
)
def test_a_protected_phrase_is_found_in_its_near_forms(parser, tmp_path, entry, text, protected):
    (path := tmp_path / "words.toml").write_text(f'protect = ["{entry}"]')
    (sentence,) = parser.parse([text])
    found = Rulebook("none", word_lists=str(path)).constraints(sentence, find_enclosures(sentence))
    tokens = [sentence.tokens[row.tokens[0]].text for row in found if row.name == "protected-phrase"]
    assert " ".join(tokens) == protected


def test_a_clause_that_nobody_reports_is_not_held_as_an_attribution(parser):
    assert broken_by(parser, "[Rain fell, and] the fair closed.", Rulebook()) == {"main-clause"}


def test_a_listed_word_matches_however_its_accents_are_encoded(parser, tmp_path):
    (path := tmp_path / "words.toml").write_text('protect = ["café"]\n', encoding="utf-8")
    assert "protected-phrase" in broken_by(
        parser, "They met [at the cafe\u0301] today.", Rulebook(word_lists=str(path))
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'hedge = ["x"]', "no list 'hedge'.*hedges"),
        (b'hedges = "x"', "must be a list"),
        (b'hedges = ["x"]\nnames = [', "not valid TOML"),
        ('names = ["Café"]'.encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_bad_word_list_is_named(tmp_path, content, message):
    path = tmp_path / "words.toml"
    path.write_bytes(content)
    with pytest.raises(SettingError, match=rf"words\.toml.*{message}"):
        Rulebook(word_lists=str(path))


def test_the_uncut_sentence_satisfies_every_constraint(parser, shared):
    with (shared / "corpora/written/train.jsonl").open() as lines:
        rows = [json.loads(line)["tokens"] for line in lines][::8]
    for sentence in parser.parse_tokens(rows):
        constraints = Rulebook(quotations="whole").constraints(sentence, find_enclosures(sentence))
        assert constraints
        assert all(constraint.excess([True] * len(sentence)) <= 0 for constraint in constraints)


def test_a_term_is_a_pair_that_meets_far_more_often_than_by_chance():
    texts = ["the tidal barrage is old"] * 9 + ["an old boat and an old man saw the new barrage"] * 9
    texts += ["some other words to fill the page"] * 200 + ["old"] * 300 + ["new"] * 300
    assert find_terms(texts, {"tidal", "old", "new"}, {"barrage", "boat", "man"}) == ["tidal barrage"]


def test_a_dictionary_gives_the_set_phrases_that_are_in_use(tmp_path):
    entries = {
        "noun": ["red_tape", "red_algae", "sea_wall", "rule_of_law"],
        "verb": ["give_way", "go_on"],
        "adj": ["red"],
        "adv": ["by_and_large"],
    }
    for kind, found in entries.items():
        (tmp_path / f"index.{kind}").write_text("".join(f"{entry} x 1\n" for entry in found))
    texts = ["by and large the rule of law and red tape go on, and give way to a sea wall"]
    assert find_phrases(tmp_path, [*texts, "Red Algae"]) == {
        "terms": ["red tape"],
        "leaning_words": ["give way", "rule of law"],
        "idioms": ["by and large"],
    }


def test_a_rival_arc_binds_as_a_chosen_one_does(parser):
    (sentence,) = parser.parse(["Yesterday the mayor opened the bridge today."])

    def broken(rival, *dropped):
        found = Rulebook().constraints(replace(sentence, rivals=(rival,)), ())
        return {c.name for c in found if c.excess([at not in dropped for at in range(len(sentence))]) > 0}

    assert broken(Rival(6, 0, is_bound=False), 6) == set()
    assert broken(Rival(6, 0, is_bound=False), 0) == {"doubtful-parse"}
    assert broken(Rival(6, 3, is_bound=True), 6) == {"doubtful-parse"}
    assert broken(Rival(6, ROOT, is_bound=True), 6) == {"doubtful-parse"}


def test_an_article_with_the_wrong_head_still_keeps_its_noun(parser):
    (sentence,) = parser.parse(["A week later the mayor resigned."])
    article, *others = sentence.tokens
    sentence = replace(sentence, tokens=(replace(article, head=4), *others), rivals=())
    keep = [token.text not in ("week", "later") for token in sentence.tokens]
    found = Rulebook("grammar").constraints(sentence, ())
    assert {constraint.name for constraint in found if constraint.excess(keep) > 0} == {"doubtful-parse"}


def test_a_conjunction_after_brackets_does_not_go_with_them(parser):
    (sentence,) = parser.parse(["The ports (in Hull) and York agreed."])
    misparsed = {"York": {"head": 8, "deprel": "nsubj"}}
    tokens = tuple(replace(token, **misparsed.get(token.text, {})) for token in sentence.tokens)
    sentence = replace(sentence, tokens=tokens, rivals=())
    keep = [not 2 <= index <= 6 for index in range(len(tokens))]
    found = Rulebook("grammar").constraints(sentence, find_enclosures(sentence))
    assert {constraint.name for constraint in found if constraint.excess(keep) > 0} == {"doubtful-parse"}


def test_valency_is_counted_from_parsed_text(parser):
    valency = Valency()
    valency.count(
        parser.parse(["The plan hinges on the vote.", "The ship vanished.", "The man was fined."] * 5)
    )
    valency.count(parser.parse(["The mayor opened the bridge."] * 30 + ["The mayor opened it on a whim."]))
    assert valency.lists() == {
        "complete_passives": ["fine"],
        "complete_verbs": ["vanish"],
        "verbs_with_on": ["hinge"],
    }
