"""What a rule only presumes, the judge may waive. The sentences are invented."""

import pytest

from compressor.constraints import Rulebook
from tests.compressor.constraints.test_rules import broken_by


def needs_of(draft):
    return {constraint.tokens for constraint in draft.constraints()}


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("complement", "A thief stole a bicycle [from a shed]."),
        ("complement", "The crowd cheered [in the square]."),
        ("compound", "The mayor spoke at a [charity] dinner on Monday."),
        ("identity", "The mayor spoke at a [Leeds] hotel on Monday."),
        ("quantity", "The [two] villages will share a doctor."),
    ],
)
def test_a_safe_cut_overcomes_a_presumption(parser, name, marked):
    (sentence,) = parser.parse([marked.replace("[", "").replace("]", "")])
    cut = range(marked.index("["), marked.index("]") - 1)
    keep = [token.start not in cut for token in sentence.tokens]
    assert {c.name for c in Rulebook().draft(sentence, ()).constraints() if c.excess(keep) > 0} == {name}
    assert broken_by(parser, marked, Rulebook()) == set()


def test_a_long_sentence_keeps_its_presumptions(parser):
    marked = "A thief stole a bicycle [from a shed] on Monday, "
    marked += "and the police arrested a young man in the town centre on Tuesday."
    assert broken_by(parser, marked, Rulebook()) == {"complement"}


def test_a_harmful_cut_does_not(parser):
    assert "compound" in broken_by(parser, "The patient had a [panic] attack.", Rulebook())


@pytest.mark.parametrize(
    ("entry", "marked", "name"),
    [
        ('verbs_with_from = ["steal"]', "A thief stole a bicycle [from a shed].", "complement"),
        ('terms = ["charity dinner"]', "The mayor spoke at two [charity] dinners on Monday.", "compound"),
    ],
)
def test_a_users_entry_is_never_waived(parser, tmp_path, entry, marked, name):
    (tmp_path / "words.toml").write_text(entry)
    assert broken_by(parser, marked, Rulebook()) == set()
    assert broken_by(parser, marked, Rulebook(word_lists=str(tmp_path / "words.toml"))) == {name}


def test_a_need_stays_if_any_rule_states_it_firmly(parser):
    (sentence,) = parser.parse(["The old mayor opened the new bridge."])
    draft = Rulebook("none").draft(sentence, ())
    for adjective, order in ((1, (True, False)), (5, (False, True))):
        for presumed in order:
            draft.attach("identity", adjective, presumed=presumed)
    draft.waive({1, 5})
    assert needs_of(draft) == {(2, 1), (6, 5)}


def test_waiving_a_phrase_does_not_free_the_one_around_it(parser):
    (sentence,) = parser.parse(["The mayor spoke today in the old hall."])
    mayor, old, hall = 1, 6, 7
    draft = Rulebook("grammar").draft(sentence, ())
    draft.need("doubtful-parse", mayor, old, presumed=True)
    draft.waive({old})
    assert (mayor, old) not in needs_of(draft)
    assert (mayor, hall) in needs_of(draft)
