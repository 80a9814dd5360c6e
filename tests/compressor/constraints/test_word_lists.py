import pytest

from compressor.constraints.word_lists import WordLists


def matches(entry, text, lemmas=None):
    lists = WordLists({"protect": [], "tried": [entry], "others": ["a lot", "be it so", "south pole"]}, {})
    return lists.find(text.split(), (lemmas or text).split())["tried"]


@pytest.mark.parametrize(
    ("entry", "text"), [("southeast", "south east"), ("in part", "in part"), ("in-depth", "in - depth")]
)
def test_an_entry_matches_however_its_words_are_split(entry, text):
    assert matches(entry, text) == [range(len(text.split()))]


def test_a_small_word_and_its_neighbour_spell_no_entry():
    assert matches("apart", "a part") == []
    assert matches("behead", "is head", lemmas="be head") == []
