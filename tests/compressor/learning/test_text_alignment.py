from itertools import compress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compressor.errors import InputError
from compressor.learning.text_alignment import align_text


@pytest.mark.parametrize(
    ("source", "compression", "kept"),
    [
        ("Today , the mayor left .", "The mayor left.", "the mayor left ."),
        ("She saw an old ferry .", "She saw a ferry!", "She saw an ferry"),
        ("It is a very old ferry", "It is an old ferry.", "It is a old ferry"),
        ("`` We wo n't go , '' he said .", "“We won’t go.”", "`` We wo n't go ''"),
        ("It cost $ 5 -LRB- about £ 4 -RRB- then .", "It cost $5 (£4).", "It cost $ 5 -LRB- £ 4 -RRB- ."),
        ("Prices -- oddly -- fell fast", "Prices—oddly—fell", "Prices -- oddly -- fell"),
        ("We will never ever yield", "We will never … yield", "We will never yield"),
        ("Prices rose in the U.S. today", "Prices rose in the U.S", "Prices rose in the U.S."),
        ("The café closed early", "THE CAFE\u0301 CLOSED", "The café closed"),
        ("She does n't know why", "She does n't know", "She does n't know"),
    ],
)
def test_a_writers_touches_do_not_matter(source, compression, kept):
    assert list(compress(source.split(), align_text(source.split(), compression))) == kept.split()


def test_of_two_ways_the_one_with_fewer_cuts_wins():
    assert (
        align_text(["I", "fed", "the", "cat", "and", "the", "dog"], "the dog") == (False,) * 5 + (True,) * 2
    )


@pytest.mark.parametrize(
    ("compression", "cause"),
    [
        ("He bought a part", "'bought' is not in the source"),
        ("He sold apart", "'apart' is not in the source"),
        ("He sold parts", "'parts' is not in the source"),
        ("He a part sold", "'sold' is out of order"),
        ("He, sold", "'He,' is not in the source"),
        ("...", "has no word"),
    ],
)
def test_anything_but_deletion_is_explained(compression, cause):
    with pytest.raises(InputError, match=cause):
        align_text(["He", "sold", "a", "spare", "part", "."], compression)


@given(st.lists(st.tuples(st.sampled_from(["to", "day", "today", "5", "o", ","]), st.booleans()), max_size=9))
def test_every_deletion_aligns(rows):
    tokens, keep = zip(*rows, ("end", True), strict=True)
    text = " ".join(compress(tokens, keep))
    assert "".join(compress(tokens, align_text(tokens, text))) == text.replace(" ", "")
