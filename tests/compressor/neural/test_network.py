import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file

from compressor.errors import ModelError
from compressor.neural.encoder import find_encoder
from compressor.neural.network import Network, batches_by_length
from compressor.neural.tuning import tune
from compressor.neural.types import Architecture, Lesson
from tests.encoders import SMALL

ARCHITECTURE = Architecture(encoder=SMALL, layers=2, frozen=1)
SHORT, LONG = ["Otters", "are", "back", "."], ["The", "old", "ferry", "wo", "n't", "sail", "today", "."]


@pytest.fixture(scope="module")
def network():
    return Network(ARCHITECTURE)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(find_encoder(SMALL), tmp_path / "encoder")


def test_a_prediction_does_not_depend_on_its_batch(network):
    together = network.predict([LONG, SHORT, LONG[1:]])
    for tokens, found in zip([LONG, SHORT, LONG[1:]], together, strict=True):
        (alone,) = network.predict([tokens])
        assert alone.keep == pytest.approx(found.keep, abs=1e-4)
        assert np.exp(alone.following[:-1]) == pytest.approx(np.exp(found.following[:-1]), abs=1e-4)
        assert np.exp(found.following[:-1]).sum(axis=1) == pytest.approx(1, abs=1e-4)
        assert np.exp(found.governing[:, 1:]).sum(axis=0) == pytest.approx(1, abs=1e-4)


def test_a_sentence_longer_than_the_encoder_is_read_to_its_end(network):
    tokens = ["x-" * 10 + "x"] * 100
    assert len(network.encoder.pieces(tokens).ids) > 4 * network.encoder.window
    first, second = (network.predict([[*tokens, last]])[0].keep for last in ("ferry", "however"))
    assert len(first) == 101
    assert first[0] == second[0]
    assert first[-1] != second[-1]


def test_every_token_gets_a_piece_and_none_is_taken_for_a_mark_of_the_encoder(network):
    pieces = network.encoder.pieces(["\u200b", "[SEP]", "\x00", "😀"])
    assert sorted(set(pieces.firsts)) == pieces.firsts
    assert pieces.ids.count(pieces.ids[-1]) == 1


def test_batches_hold_every_sentence_once_within_their_size():
    sizes = np.random.default_rng(0).integers(3, 700, 300).tolist()
    batches = list(batches_by_length(sizes, 512))
    assert sorted(at for batch in batches for at in batch) == list(range(300))
    assert all(len(batch) == 1 or len(batch) * max(sizes[at] for at in batch) <= 512 for batch in batches)


def test_tuning_teaches_tokens_gaps_and_arcs_and_repeats_exactly():
    keep, tree = [True, False, True, True, True, True, False, True], [2, None, 5, 5, 5, -1, None, 5]
    networks = [Network(ARCHITECTURE), Network(ARCHITECTURE)]
    for network in networks:
        tune(network, [Lesson(LONG, [keep], [tree])], epochs=40, step=5e-3)
    first, second = (network.predict([LONG])[0] for network in networks)
    assert (first.keep > 0).tolist() == keep
    assert first.following[[0, 1, 6]].argmax(axis=1).tolist() == [1, 3, 8]
    assert first.governing[:, [1, 3, 6]].argmax(axis=0).tolist() == [3, 6, 0]
    assert first.keep.tolist() == second.keep.tolist()


def test_a_copy_of_the_encoder_serves_and_another_encoder_is_refused(network, folder):
    assert Network(network.architecture, str(folder)).architecture == network.architecture
    weights = {name: weight * 2 for name, weight in load_file(folder / "model.safetensors").items()}
    save_file(weights, folder / "model.safetensors")
    with pytest.raises(ModelError, match=f"trained on the encoder {SMALL}, and .*encoder has other weights"):
        Network(network.architecture, str(folder))


@pytest.mark.parametrize("fault", ["cut short", "no weights", "no config", "a layer short", "a pickle"])
def test_a_damaged_folder_is_named(folder, fault):
    path = folder / "model.safetensors"
    if fault == "cut short":
        path.write_bytes(path.read_bytes()[:5000])
    elif fault == "a layer short":
        save_file({name: w.clone() for name, w in load_file(path).items() if ".1." not in name}, path)
    elif fault == "no config":
        (folder / "config.json").unlink()
    else:
        if fault == "a pickle":
            torch.save(load_file(path), folder / "pytorch_model.bin")
        path.unlink()
    with pytest.raises(ModelError, match=f"cannot load the encoder in {re.escape(str(folder))}"):
        Network(replace(ARCHITECTURE, encoder=str(folder)))


def test_a_missing_folder_is_not_looked_for_on_the_network(tmp_path):
    with pytest.raises(ModelError, match=r"folder .*nowhere does not exist"):
        find_encoder(str(tmp_path / "nowhere"))
