"""The sentences are invented."""

import subprocess
import sys

import numpy as np
import pytest
import torch
from transformers import AutoTokenizer

from compressor.errors import ModelError, SettingError
from compressor.learning.mln import train_mln
from compressor.learning.small_encoder import Student
from compressor.models import load_model
from compressor.models.mln import ENCODER_FORMULAS, SHIPPED_FORMULAS, MarkovLogicNetwork, own_length
from compressor.models.mln.pieces import traits_of
from compressor.models.mln.predicates import chance_facts
from compressor.models.mln.strength import DependencyStrength
from compressor.models.storage import ModelFile
from compressor.neural.encoder import find_encoder
from tests.encoders import SMALL

NOUNS = ("bridge", "school", "museum", "library")
TEXTS = [f"The {age} {noun} closed." for age in ("old", "new") for noun in NOUNS]
KEEP = (True, False, True, True, True)


@pytest.fixture(scope="module")
def student(source_of):
    """It has learned to drop the adjective."""
    sentences = [source_of(text).sentence for text in TEXTS]
    found = Student(SMALL, 2, sorted({trait for row in traits_of(sentences[0]) for trait in row}))
    found.learn([(sentence, np.array(KEEP)) for sentence in sentences], epochs=12, step=5e-4)
    return found


@pytest.fixture(scope="module")
def network(student, source_of):
    examples = [(source_of(text), KEEP) for text in TEXTS]
    return train_mln(examples, formulas=ENCODER_FORMULAS, encoder=student.packed())


def test_words_are_cut_as_the_encoders_own_tokenizer_cuts_them(student):
    theirs = AutoTokenizer.from_pretrained(find_encoder(SMALL))
    text = "Unbelievably café Ångström U.S. n't $4,250.75 co-op snake_case 🙂 Xqzwvk ... 1990s"
    for word in text.split():
        assert student.vocabulary.cut(word) == theirs.tokenize(word)
    assert student.vocabulary.cut("£4") == theirs.tokenize("£ 4")


def test_numpy_gives_the_chances_that_torch_does(student, source_of):
    sentences = [source_of(text).sentence for text in ("Yes.", "Unhappily, the ferry (late again) sank.")]
    with torch.no_grad():
        expected = student([student.vocabulary.inputs(sentence) for sentence in sentences]).sigmoid()
    packed = student.packed()
    found = np.concatenate([packed.chances(sentence) for sentence in sentences])
    assert found == pytest.approx(expected.numpy(), abs=0.03)  # the weights are rounded to six bits
    assert np.ptp(found) > 0.3


@pytest.mark.parametrize("text", ["́", "[SEP] 東京 🙂 _ \u200b x", "x" * 500, "xqzwvkj " * 200])
def test_every_token_has_a_chance(network, source_of, text):
    sentence = source_of(text).sentence
    chances = network.encoder.chances(sentence)
    assert len(chances) == len(sentence)
    assert ((chances >= 0) & (chances <= 1)).all()


def test_a_token_has_an_atom_for_each_percentage_that_it_reaches():
    assert chance_facts([0.01, 0.12]) == [(0, 0), (1, 0), (1, 5), (1, 10)]


def test_the_encoder_is_stored_with_its_network_and_decides(network, source_of, compressor_of, tmp_path):
    network.to_file().write(tmp_path / "mine.npz")
    loaded = load_model(str(tmp_path / "mine.npz"))
    assert loaded.signature == network.signature
    source = source_of("The small theatre closed.")
    assert compressor_of(loaded).compress(source, own_length(source.sentence)).text == "The theatre closed."


def test_weights_are_learned_from_the_unseen_chances(network, source_of):
    sources = [source_of(text) for text in TEXTS]
    contrary = {source.sentence: 1 - np.array(KEEP) for source in sources}
    examples = [(source, KEEP) for source in sources]
    found = train_mln(examples, formulas=ENCODER_FORMULAS, encoder=network.encoder, unseen_chances=contrary)
    assert found.weights["chance\t50"] < 0 < network.weights["chance\t50"]


def test_training_takes_the_shipped_encoder_only_for_a_formula_with_chance(source_of):
    shipped, examples = load_model("mln"), [(source_of(TEXTS[0]), KEEP)]
    assert train_mln(examples, formulas=shipped.formulas).encoder is shipped.encoder is not None
    plain = train_mln(examples, formulas=SHIPPED_FORMULAS).to_file()
    # Such a file is as in release 0.5, and so is its signature.
    assert (set(plain.header), set(plain.arrays)) == (
        {"formulas", "keep_bias"},
        {"keys", "weights", "strength"},
    )


def test_a_formula_with_chance_needs_an_encoder():
    with pytest.raises(SettingError, match="'chance' uses chance, so it needs an encoder"):
        MarkovLogicNetwork(formulas=ENCODER_FORMULAS, strength=DependencyStrength({}), weights={})


def test_a_damaged_encoder_is_refused_when_it_is_loaded(network, tmp_path):
    file = network.to_file()
    arrays = {name: array for name, array in file.arrays.items() if name != "encoder.keep.bias"}
    for name, extra in (("lacking", {}), ("nan", {"encoder.keep.bias": np.array([np.nan])})):
        ModelFile(file.kind, file.header, arrays | extra).write(tmp_path / name)
        with pytest.raises(ModelError, match=f"{name} holds a damaged model"):
            load_model(str(tmp_path / name))


def test_the_shipped_encoder_runs_without_the_neural_extra():
    program = (
        "import sys; sys.modules.update(dict.fromkeys(['transformers', 'peft', 'safetensors']));"
        "from tasks.cli import main; main(['compress', '--model', 'mln', 'The old bridge closed on Monday.'])"
    )
    found = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "bridge closed" in found.stdout.lower()
