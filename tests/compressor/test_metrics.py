import runpy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compressor import metrics


@pytest.mark.parametrize(
    ("output", "references", "n", "expected"),
    [
        ("The dog barked .", ["the dog barked ."], 4, 1),
        ("a a a", ["a b"], 1, 2 / 5),
        ("a b c", ["a b d", "x b c"], 2, 1 / 2),
        ("a b", ["a b"], 3, None),
        ("a b", ["a b c"], 3, 0),
        ("a b", ["a b c", "a"], 2, 1 / 3),
        ("", ["a"], 1, 0),
    ],
)
def test_ngram_f1(output, references, n, expected):
    assert metrics.ngram_f1(output.split(), map(str.split, references), n) == pytest.approx(expected)


@pytest.fixture(scope="module")
def yardstick(shared):
    return runpy.run_path(str(shared / "tools" / "score.py"))


tokens = st.lists(st.sampled_from(["a", "A", "b", "."]), max_size=8)


@given(output=tokens, reference=tokens, n=st.sampled_from(metrics.ORDERS))
def test_ngram_f1_is_the_yardsticks(yardstick, output, reference, n):
    assert metrics.ngram_f1(output, [reference], n) == yardstick["ngram_f1"](output, reference, n)


def test_content_words_are_nouns_and_verbs(parser):
    (sentence,) = parser.parse_tokens([["Angry", "farmers", "blocked", "roads", "in", "France", "."]])
    found = metrics.content_words(sentence, [1, 1, 1, 0, 0, 0, 1], [[0, 1, 1, 1, 1, 1, 1]])
    assert found == pytest.approx((1, 1 / 2, 2 / 3))
    assert metrics.content_words(sentence, [1, 0, 0, 0, 0, 0, 1], [[0, 0, 0, 0, 0, 0, 1]]) is None


def test_dependency_f1_counts_labelled_relations_without_punctuation(parser):
    output, reference, swapped = parser.parse(
        [
            "The farmers blocked the roads.",
            "The angry farmers blocked the roads",
            "The roads blocked the farmers.",
        ]
    )
    assert metrics.dependency_f1(output, [reference]) == pytest.approx(10 / 11)
    assert metrics.dependency_f1(output, [swapped]) == pytest.approx(3 / 5)


def test_rate_and_gold_length():
    assert metrics.compression_rate([True, False, True, True]) == 0.75
    assert metrics.gold_length([[1, 1, 1, 1], [1, 0, 0, 0], [1, 1, 1, 0]]) == 3
