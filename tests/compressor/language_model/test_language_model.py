import gzip
import itertools
import json
import random
import shutil

import kenlm
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compressor.errors import InputError, ModelError, SettingError
from compressor.language_model import LanguageModel
from compressor.language_model.build import build_language_model, main
from compressor.language_model.corpus import read_sentences
from compressor.language_model.model import SHIPPED_MODEL

COMMON = "the The of United States said he , . in one is was not 1999 Zxqv <s> </s> “ well-known"
CASED_BIGRAMS_WITHOUT_UNKNOWN = """\\data\\
ngram 1=4
ngram 2=2

\\1-grams:
-99\t<s>\t-0.5
-0.6\t</s>
-0.5\tRain\t-0.25
-0.4\tfell\t-0.125

\\2-grams:
-0.1\t<s> Rain
-0.2\tRain fell

\\end\\
"""


@pytest.fixture(scope="module")
def shipped():
    return LanguageModel()


@pytest.fixture(scope="module")
def training_text(tmp_path_factory):
    chance = random.Random(1)
    words = ["".join(letters) for letters in itertools.product("bcdfgklp", "aeiou", "mnrst", "ao")]
    weights = [rank**-1.4 for rank in range(1, len(words) + 1)]
    lines = (" ".join(chance.choices(words, weights, k=8)) for _ in range(1500))
    path = tmp_path_factory.mktemp("text") / "text.txt"
    path.write_text("\n".join(lines))
    return path


@pytest.fixture(scope="module")
def built(training_text):
    path = training_text.with_name("model.arpa")
    build_language_model([training_text], path)
    return path


def assert_equals_kenlm(model, plain, words):
    spelled = ["<s>", *model.normalize(words), "</s>"]
    table = model.trigram_log_probs(words)
    assert table.shape == (len(spelled),) * 3
    assert np.isfinite(table).all()
    for i, j, k in itertools.combinations(range(len(spelled)), 3):
        text = " ".join(spelled[place] for place in (i, j, k) if place)
        scores = [score for score, _, _ in plain.full_scores(text, bos=i == 0, eos=False)]
        assert table[i, j, k] == pytest.approx(sum(scores) if i == 0 else scores[-1], abs=1e-4)


@given(st.lists(st.sampled_from(COMMON.split()), max_size=10))
def test_every_trigram_equals_plain_kenlm_scoring(shipped, words):
    assert_equals_kenlm(shipped, kenlm.Model(str(SHIPPED_MODEL)), words)


def test_an_arpa_file_scores_as_plain_kenlm_too(built):
    words = ["bamo", "bama", "bama", "bana", "new", "bama", "bamo", "bano"]
    assert_equals_kenlm(LanguageModel(built), kenlm.Model(str(built)), words)


def test_entries_along_a_subsequence_add_up_to_its_score(shipped):
    table = shipped.trigram_log_probs(["The", "old", "bridge", "was", "finally", "closed", "."])
    path = [0, 1, 3, 4, 6, 7, 8]
    total = sum(table[tuple(path[start : start + 3])] for start in range(len(path) - 2))
    assert total == pytest.approx(shipped.log_prob(["The", "bridge", "was", "closed", "."]), abs=1e-3)
    assert total > shipped.log_prob(["bridge", "The", "closed", "was", "."]) + 3


def test_tokens_take_the_models_spelling(shipped):
    words = ["The", "’s", "“", "1987", "—", "long-term", "Zxqv", "</s>", "", "New York"]
    spelled = ["the", "'s", '"', "0000", "--", "term", "<unk>", "<unk>", "<unk>", "york"]
    assert shipped.normalize(words) == spelled


def test_a_cased_bigram_model_without_unk_loads_silently_and_tolerates_new_words(tmp_path, capfd):
    path = tmp_path / "cased.arpa"
    path.write_text(CASED_BIGRAMS_WITHOUT_UNKNOWN)
    model = LanguageModel(path)
    assert capfd.readouterr() == ("", "")
    table = model.trigram_log_probs(["Rain", "Zxqv", "fell"])
    assert table[0, 1, 3] == pytest.approx(-0.1 - 0.2, abs=1e-4)
    assert table[0, 1, 2] == pytest.approx(-0.1 - 0.25 - 7, abs=1e-4)
    assert table[0, 2, 4] == pytest.approx(model.log_prob(["Zxqv"]), abs=1e-4)


def test_the_signature_follows_the_content_and_not_the_path(built, shipped, tmp_path):
    copy = shutil.copy(built, tmp_path / "other name.lm")
    assert LanguageModel(copy).signature == LanguageModel(built).signature != shipped.signature


@pytest.mark.parametrize(
    "content",
    [None, b"", b"plain text\n", b"\xff\xfe\x00\x01" * 99, b"\\data\\\nngram 1=5\n", "truncated"],
)
def test_an_unusable_model_is_named_in_the_error(tmp_path, content, capfd):
    path = tmp_path / "model.bin"
    if content is not None:
        path.write_bytes(SHIPPED_MODEL.read_bytes()[:5000] if content == "truncated" else content)
    with pytest.raises(ModelError, match=r"model\.bin"):
        LanguageModel(path)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("context", ["", "bama", "bama bamo", "bama <unk>", "puto puta"])
@pytest.mark.parametrize("at_start", [True, False])
def test_pruned_probabilities_add_up_to_one(built, context, at_start):
    unigrams = built.read_text().split("\\1-grams:\n")[1].split("\n\n")[0].splitlines()
    model = kenlm.Model(str(built))
    scores = [
        list(model.full_scores(f"{context} {line.split()[1]}", bos=at_start, eos=False))[-1][0]
        for line in unigrams
    ]
    assert sum(10**score for score in scores) == pytest.approx(1, abs=1e-4)


def test_the_command_repeats_exactly(training_text, built, tmp_path, capsys):
    output = tmp_path / "again.arpa"
    main([str(training_text), "--output", str(output), "--heldout", str(training_text)])
    assert output.read_bytes() == built.read_bytes()
    assert "perplexity" in capsys.readouterr().out


def test_gzipped_rows_are_split_into_normalized_sentences(tmp_path):
    path = tmp_path / "ROWS.JSONL.GZ"
    path.write_bytes(gzip.compress(json.dumps({"text": "Mr. Oda didn’t pay $25. He left."}).encode()))
    assert [" ".join(words) for words in read_sentences([path])] == [
        "mr. oda did n't pay $ 00 .",
        "he left .",
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"\n", "no text"),
        ("a.txt", b"Far too little.", "too short"),
        ("a.txt", b"caf\xe9", "UTF-8"),
        ("a.jsonl", b'{"text": "Fine."}\n{"body": 1}', "line 2"),
    ],
)
def test_bad_training_text_is_explained_and_nothing_is_written(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        build_language_model([tmp_path / name], tmp_path / "model.arpa")
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_binary_needs_kenlms_program(training_text, tmp_path):
    with pytest.raises(SettingError, match="--build-binary"):
        build_language_model([training_text], tmp_path / "model.klm", build_binary=str(tmp_path / "absent"))


def test_the_shipped_model_is_small_and_fits_news(shipped, shared):
    found = shipped.perplexity(read_sentences([shared / "corpora/lm-text/news-heldout.txt.gz"]))
    assert SHIPPED_MODEL.stat().st_size <= 25_000_000
    assert found.all_tokens < 300
    assert found.unknown_share < 0.02
