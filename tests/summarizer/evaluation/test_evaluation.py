import json
import runpy

import numpy as np
import pytest
from scipy import stats

from compressor.errors import InputError
from summarizer.evaluation import systems
from summarizer.evaluation.curves import read_at
from summarizer.evaluation.scoring import Scorer
from summarizer.evaluation.significance import compare
from summarizer.training.corpus import read_corpus


def test_the_paired_tests_are_scipys_and_agree():
    chance = np.random.default_rng(1)
    second = chance.normal(50, 20, 200)
    first = second + chance.normal(1, 6, 200)
    found = compare(np.append(first, np.nan), np.append(second, 3))
    paired = stats.ttest_rel(first, second)
    assert (found.sentences, found.difference) == (200, pytest.approx((first - second).mean()))
    assert found.relative == pytest.approx(100 * (first.mean() / second.mean() - 1))
    assert (found.t_p, found.wilcoxon_p) == pytest.approx(
        (paired.pvalue, stats.wilcoxon(first, second).pvalue)
    )
    assert found.bootstrap_p == pytest.approx(paired.pvalue, abs=0.02)
    assert (found.low, found.high) == pytest.approx(tuple(paired.confidence_interval()), abs=0.1)


def test_equal_systems_and_too_few_sentences():
    same = compare(np.arange(5.0), np.arange(5.0))
    assert (same.difference, same.t_p, same.wilcoxon_p, same.bootstrap_p) == (0, 1, 1, 1)
    assert compare(np.array([1, np.nan]), np.array([2.0, 3])) is None


def test_a_curve_is_not_read_beyond_its_ends():
    found = read_at(np.array([30, 45, 60.5]), np.array([40, 60]), np.array([10, 50]))
    np.testing.assert_equal(found, [np.nan, 20, 50])


def test_the_baselines_score_as_by_the_yardstick(shared, parser, tmp_path):
    yardstick = runpy.run_path(str(shared / "tools" / "score.py"))
    gold = yardstick["read"](shared / "corpora/broadcast/test.jsonl")[:60]
    (tmp_path / "gold.jsonl").write_text("\n".join(map(json.dumps, gold)))
    items, scorer = read_corpus(tmp_path / "gold.jsonl", parser), Scorer(parser)
    keeps = systems.baselines(items, systems.gold_counts(items))
    rows = [{"id": item.id, "keep": keep} for item, keep in zip(items, keeps[systems.RANDOM], strict=True)]
    expected = yardstick["sentences"](gold, rows)
    for name, theirs in zip(systems.BASELINES, ("first tokens", "last tokens", "system"), strict=True):
        scores = scorer.score(items, keeps[name])
        found = {f"f1_{n}": round(scores.mean(f"f1_{n}"), 1) for n in (1, 2, 3, 4)}
        assert found | {"rate": round(scores.mean("rate") / 100, 3)} == expected[theirs]


@pytest.fixture
def items(parser, tmp_path):
    (tmp_path / "a.tsv").write_text(
        "id\tsource\tcompression\n1\tOld dogs bark.\tDogs bark.\n2\tCats nap often.\tCats nap."
    )
    return read_corpus(tmp_path / "a.tsv", parser)


def test_another_programs_output_is_scored(items, parser, tmp_path):
    path = tmp_path / "out.jsonl"
    path.write_text('{"id": 2, "keep": [0, 0, 0, 0]}\n{"id": "1", "text": "Dogs bark"}')
    scores = Scorer(parser).score(items, systems.read_outputs(path, items))
    for measure in ("f1_1", "f1_3", "content_f1", "dependency_f1"):
        assert scores.by_sentence[measure].tolist() == [100, 0]
    assert scores.mean("f1_4") is None


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ('{"id": 1, "text": "Dogs"}', "no row for 1 of the ids; the first is '2'"),
        ('{"id": 1, "keep": [1]}', "line 1: .* each of the 4 tokens"),
        ('{"id": 1, "text": "Dogs"}\n{"id": 1, "text": "Dogs"}', "line 2: .* repeated"),
    ],
)
def test_outputs_must_match_the_pairs(items, tmp_path, rows, cause):
    (tmp_path / "out.jsonl").write_text(rows)
    with pytest.raises(InputError, match=cause):
        systems.read_outputs(tmp_path / "out.jsonl", items)
