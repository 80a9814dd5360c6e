from itertools import combinations

import numpy as np
import pytest

from compressor.errors import InputError, SettingError
from compressor.models.cl08 import SignificanceModel
from compressor.problem import GRID
from compressor.reorder import any_order_problem, reorder
from compressor.types import Length


@pytest.mark.parametrize("model", ["joint", "cl08"])
def test_trigrams_in_source_order_keep_their_scores(source_of, compressor_of, model):
    source, length = source_of("On Monday the old mayor resigned."), Length(4, 5, "tokens")
    compressor = compressor_of(model)
    rising = tuple(np.array([*combinations(range(9), 3)]).T)
    expected = compressor.problem(source, length).trigram_scores[rising]
    found = any_order_problem(compressor, source, length).trigram_scores[rising]
    assert found == pytest.approx(expected, abs=GRID)


def test_the_language_model_mends_a_scrambled_sentence(source_of, compressor_of):
    compressor = compressor_of(SignificanceModel(0.0))
    found = reorder(compressor, source_of("He born was in London."), Length(6, 6, "tokens"))
    assert (found.text, found.solution.order) == ("He was born in London.", (0, 2, 1, 3, 4, 5))
    expected = compressor.language_model.log_prob(["He", "was", "born", "in", "London", "."])
    assert found.solution.score == pytest.approx(expected, abs=0.01)


def test_what_cannot_be_reordered_is_refused(source_of, compressor_of):
    with pytest.raises(InputError, match="1 to 14 tokens"):
        reorder(compressor_of("cl08"), source_of("It is " + "very " * 12 + "long."), Length(3, 4))
    with pytest.raises(SettingError, match="does not score word order"):
        reorder(compressor_of("mln"), source_of("Cats purr."), Length(1, 2))
