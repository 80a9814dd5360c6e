import numpy as np
import pytest

from compressor.evidence import Evidence
from compressor.language_model import LanguageModel
from compressor.metrics import kept_tokens
from compressor.models import load_model
from compressor.models.cl08 import constraints_with, significance
from compressor.problem import requires
from compressor.types import Length


def broken_by(sentence, deleted, given=()):
    keep = [token.text not in deleted.split() for token in sentence.tokens]
    return {row.name for row in constraints_with(sentence, given) if row.excess(keep) > 0}


@pytest.mark.parametrize(
    ("text", "deleted", "expected"),
    [
        ("The mayor opened a new bridge.", "new", None),
        ("Workers marched very slowly.", "slowly", "modifier"),
        ("The mayor did not resign.", "not", "negation"),
        ("The mayor sold his house.", "his", "possessive"),
        ("Workers built bridges.", "bridges", "argument"),
        ("Workers marched through Leeds.", "through", "preposition"),
        ("Workers marched through Leeds.", "through Leeds", None),
        ("Farmers grow wheat and barley.", "and", "coordination"),
        ("Farmers grow wheat and barley.", "barley", "coordination"),
        ("Farmers grow wheat and barley.", "and barley", None),
        ("Workers sang for them.", "for them", "pronoun"),
        ("Workers marched.", "Workers marched", "verb"),
        ("Workers (mostly young) marched.", "", "parenthesis"),
        ("Workers (so they say) marched.", "( so they say )", None),
    ],
)
def test_each_constraint(source_of, text, deleted, expected):
    assert broken_by(source_of(text).sentence, deleted) == ({f"cl08-{expected}"} if expected else set())


def test_significance_is_relative_depth_times_tf_idf_for_nouns_and_verbs(source_of):
    source = source_of("Officials said the old bridge collapsed.")
    found = significance(Evidence(source.sentence, source.salience, LanguageModel()))
    assert found == pytest.approx(np.array([0.5, 0.5, 0, 0, 1, 1, 0]) * source.salience.tf_idf)


def test_the_score_is_log_probability_plus_weighted_significance(source_of, compressor_of):
    source, compressor = source_of("The mayor opened a new bridge over the river."), compressor_of("cl08")
    result = compressor.compress(source, Length(7, 7, "tokens"))
    evidence = Evidence(source.sentence, source.salience, compressor.language_model)
    fluency = compressor.language_model.log_prob(kept_tokens(source.sentence, result.keep))
    expected = fluency + load_model("cl08").weight * significance(evidence) @ result.keep
    assert result.score == pytest.approx(expected, abs=0.01)


def test_a_parenthesis_goes_whatever_the_length(source_of, compressor_of):
    result = compressor_of("cl08", "all").compress(
        source_of("The union (TWU) called a strike."), Length(1, 6)
    )
    assert "TWU" not in result.text
    assert "strike" in result.text


def test_truth_keeps_a_parenthesis_and_the_rest_is_still_compressed(source_of, compressor_of):
    source = source_of("The minister (allegedly) took money from a large building firm (LBF) in the spring.")
    result = compressor_of("cl08", "all").compress(source, Length(5, 11))
    assert result.status == "optimal"
    assert "(allegedly) took" in result.text
    assert "LBF" not in result.text


def test_a_parenthesis_gives_way_to_any_given_constraint(source_of):
    sentence = source_of("Workers (mostly young) marched.").sentence
    assert broken_by(sentence, "", [requires("protected", (), (3,))]) == set()


def test_a_sentence_that_is_all_parenthesis_is_compressed(source_of, compressor_of):
    result = compressor_of("cl08").compress(source_of("(The old mayor resigned on Monday.)"), Length(3, 4))
    assert result.status == "optimal"
    assert "resigned" in result.text
