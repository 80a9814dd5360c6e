from itertools import product

import pytest

from compressor.errors import InputError, ModelError, SettingError
from compressor.inference import Solver
from compressor.learning.mln import Mira, kept_share, train_mln
from compressor.models import load_model
from compressor.models.mln import PAPER_FORMULAS, SOFT_RATE_FORMULA, Formula, MarkovLogicNetwork, own_length
from compressor.models.mln.grounding import ground
from compressor.models.mln.predicates import OBSERVED, facts_of
from compressor.models.mln.strength import DependencyStrength
from compressor.models.storage import ModelFile
from compressor.syntax import count_words
from compressor.types import Length
from summarizer.rates import load_rates

NO_STRENGTH = DependencyStrength({})
SENTENCES = [
    "The council, which met on Monday, did not approve the costly plan for a new stadium.",
    '"We will rebuild the school," the mayor told a small crowd of parents and teachers.',
    "Heavy rain (the worst in years) flooded farms, roads and homes across the northern valley.",
    "Yes.",
]


def network_of(*formulas, **weights):
    return MarkovLogicNetwork(formulas=formulas, strength=NO_STRENGTH, weights=weights)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("dep(h, m, d) & delete(h) => delete(m)", lambda a, b, c: a or not b),
        ("dep(h, m, d) => (delete(m) <=> delete(h))", lambda a, b, c: a == b),
        (
            "dep(h, m, d) & verb(v) & !verb(h) & keep(v) => keep(h) | !keep(m)",
            lambda a, b, c: not c or a or not b,
        ),
        ("|{word(i, w) & keep(i) | all i}| >= 2", lambda a, b, c: a + b + c >= 2),
        (
            "verb(v) & keep(v) => |{word(i, w) & delete(i) | all i}| >= 2",
            lambda a, b, c: not c or not (a or b),
        ),
        ('word(i, "&") => delete(i)', lambda a, b, c: not b),
        ("dep(h, h, d) => delete(h)", lambda a, b, c: True),
    ],
)
def test_ground_formulas_have_the_truth_table_of_their_logic(text, holds):
    facts = {"word": [(0, "cats"), (1, "&"), (2, "purr")], "dep": [(0, 1, "cc")], "verb": [(2,)]}
    rows = ground([Formula("rule", text, hard=True)], facts).hard
    for keep in product((False, True), repeat=3):
        assert all(row.excess(keep) <= 0 for row in rows) == holds(*keep), keep


def test_a_plus_gives_each_value_a_weight():
    facts = {"word": [(0, "very"), (1, "very"), (2, "old")]}
    found = ground([Formula("w", "word(i, +w) => delete(i)")], facts).local
    assert found == [("w\tvery", 0, -1), ("w\tvery", 1, -1), ("w\told", 2, -1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("colour(i, c) => delete(i)", "no predicate 'colour'; use one of: word"),
        ("word(i) => delete(i)", r"word takes \(token, text\)"),
        ("word(i, w) => delete(j)", "no observed atom binds j"),
        ("word(i, w) => delete(w)", "both a text and a token"),
        ("word(i, w) => verb(i)", "belongs before"),
        ("word(i, w) => delete(3)", "where a token belongs"),
        ("!verb(i) => delete(i)", "no observed atom binds i"),
        ("word(i, +w) => delete(i)", "takes no +"),
        ("word(i, w) => verb(i) => delete(i)", "more than one"),
        ("word(i, w) => |{verb(j) & keep(j) | all j}| >= w", "no number"),
        ("", "cannot read"),
    ],
)
def test_a_faulty_formula_is_refused_by_name(text, message):
    with pytest.raises(SettingError, match=f"formula 'mine'.*{message}"):
        Formula("mine", text, hard=True)


def test_two_formulas_cannot_share_a_name():
    with pytest.raises(SettingError, match="two formulas are named 'word'"):
        network_of(*PAPER_FORMULAS, Formula("word", "verb(i) => keep(i)"))


def test_the_facts_of_a_sentence(source_of):
    source = source_of(SENTENCES[0] + ' "Why?"')
    assert set(facts_of(source.sentence, source.salience, NO_STRENGTH)) == set(OBSERVED) - {"chance"}
    source = source_of(SENTENCES[0])
    facts = facts_of(source.sentence, source.salience, NO_STRENGTH)
    assert (10, 9, "neg") in facts["dep"]
    assert [depth for at, depth in facts["cldepth"] if at in (1, 4, 6, 10)] == [1, 2, 2, 1]
    assert facts["span"] == [(comma, word) for comma in (2, 7) for word in range(3, 7)]
    words = count_words(SENTENCES[0])
    assert facts["alpha"] == [(words - load_rates("paper").length(words).maximum,)]


def test_strength_is_the_share_of_a_heads_relations(source_of):
    eating, sleeping = source_of("Cats eat fish").sentence, source_of("Cats sleep soundly").sentence
    strength = DependencyStrength.estimate([eating, sleeping] * 500)
    assert strength.probability(eating.tokens[1], "obj") == pytest.approx(0.5, abs=0.01)
    assert strength.probability(sleeping.tokens[1], "obj") == pytest.approx(0, abs=0.01)
    assert strength.probability(source_of("Dogs chased cars").sentence.tokens[1], "obj") == 0.25


@pytest.mark.parametrize("constraints", ["none", "all"])
def test_the_shipped_network_finds_the_optimum_of_the_search(source_of, compressor_of, constraints):
    compressor = compressor_of("mln", constraints)
    for source in map(source_of, SENTENCES):
        for length in (own_length(source.sentence), load_rates().length(count_words(source.sentence.text))):
            result = compressor.compress(source, length)
            expected, _ = Solver(compressor.problem(source, length)).nearest()
            assert (result.solver, result.keep, result.score) == (
                "cutting-planes",
                expected.keep,
                expected.score,
            )


def test_its_own_formulas_hold_without_constraints(source_of, compressor_of):
    result = compressor_of("mln").compress(source_of("The mayor did not resign on Monday."), Length(1, 1))
    assert result.status == "relaxed"
    assert result.text == "Mayor did not resign."


def test_truth_wins_over_a_hard_formula_and_the_rest_of_it_holds(source_of, compressor_of):
    network = network_of(Formula("no-adverbs", 'pos(i, "RB") => delete(i)', hard=True))
    source = source_of("The mayor did not resign, and the crowd then cheered.")
    result = compressor_of(network, "all").compress(source, own_length(source.sentence))
    assert result.text == "The mayor did not resign, and the crowd cheered."


@pytest.mark.parametrize(("weight", "words"), [(1.0, 6), (3.0, 4)])
def test_the_soft_rate_formula_holds_if_it_is_worth_its_weight(source_of, compressor_of, weight, words):
    network = network_of(Formula("all", "word(i, w) => keep(i)"), SOFT_RATE_FORMULA, all=1.0, rate=weight)
    source = source_of("The old mayor resigned on Monday")
    assert sum(compressor_of(network).compress(source, own_length(source.sentence)).keep) == words


def test_one_mira_step_opens_a_margin_as_wide_as_the_errors(source_of):
    source, learner = source_of("Big cats purr"), Mira(PAPER_FORMULAS[:1], NO_STRENGTH, most_step=9)
    learner.learn(learner.network.ground(source.sentence, source.salience), (False, True, True))
    assert learner.network.weights == {"word\tbig": 1, "word\tcats": -1, "word\tpurr": -1}


def test_a_users_formula_is_trained_stored_and_applied(source_of, compressor_of, tmp_path):
    nouns = ("bridge", "school", "museum", "library")
    sources = [source_of(f"The {age} {noun} closed.") for age in ("old", "new") for noun in nouns]
    examples = [(source, (True, False, True, True, True)) for source in sources]
    formulas = (*PAPER_FORMULAS, Formula("before", "next(i, j) & pos(j, +t) => delete(i)"))
    network = train_mln(examples, formulas=formulas)
    assert network.weights["before\tNN"] > 0
    assert train_mln(examples, formulas=formulas).signature == network.signature
    network.to_file().write(tmp_path / "mine.npz")
    loaded = load_model(str(tmp_path / "mine.npz"))
    assert (loaded.signature, tuple(loaded.formulas)) == (network.signature, formulas)
    source = source_of("The small theatre closed.")
    assert compressor_of(loaded).compress(source, own_length(source.sentence)).text == "The theatre closed."


def test_training_stops_when_told_and_needs_an_example(source_of):
    seen = []
    train_mln([(source_of("Cats purr"), (True, True))], after_epoch=lambda found: seen.append(found) or True)
    assert len(seen) == 1
    with pytest.raises(InputError, match="no example"):
        train_mln([])


def test_training_sets_the_share_that_is_kept(source_of):
    sources = [source_of(text) for text in SENTENCES[:3]]
    examples = [(source, [token.upos != "ADJ" for token in source.sentence.tokens]) for source in sources]
    for share in (0.6, 0.85):
        network = train_mln(examples, keep_share=share)
        sample = [(network.ground(s.sentence, s.salience), len(s.sentence)) for s in sources]
        assert kept_share(network, sample) == pytest.approx(share, abs=0.1)


def test_a_damaged_file_is_refused_by_name(tmp_path):
    file = network_of(*PAPER_FORMULAS).to_file()
    later = {**file.header, "formulas": [{"name": "new", "text": "mood(i) => keep(i)", "hard": False}]}
    for name, header, message in (("empty", {}, "damaged"), ("later", later, "no predicate 'mood'")):
        ModelFile(file.kind, header, file.arrays).write(tmp_path / name)
        with pytest.raises(ModelError, match=f"{name}.*{message}"):
            load_model(str(tmp_path / name))
