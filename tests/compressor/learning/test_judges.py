"""Training the two judges, with a small encoder. The sentences are invented."""

from contextlib import nullcontext
from itertools import product

import numpy as np
import pytest
import torch

from compressor.constraints.judge import SHIPPED
from compressor.constraints.judge.cuts import Cut
from compressor.constraints.judge.fast import SmallNetwork
from compressor.constraints.judge.neural import JudgeNetwork
from compressor.constraints.judge.outcomes import risks_of
from compressor.errors import ModelError
from compressor.learning.cut_batches import Batches
from compressor.learning.cut_table import ALLOWED, FORM, OUTCOME, SENTENCE, TAG, CutTable, Row
from compressor.learning.fast_judge import Learner, distil, traits_of
from compressor.learning.neural_judge import odds_under, tune
from compressor.learning.rewording import reworded
from compressor.models.storage import ModelFile
from compressor.neural.types import Architecture
from tests.encoders import SMALL

OUTCOMES = {"old": 0, "small": 1, "refurbished": 2, "red": 3}
ENDS = ["on Monday", "at the harbour last week", "in Carrowmere"]


@pytest.fixture(scope="module")
def rows(parser):
    """The adjective decides its cut's outcome, and the last phrase is always fine."""
    texts = [
        f"The shop sold {word} {noun} {end}."
        for word, noun, end in product(OUTCOMES, ["phones", "boats"], ENDS)
    ]
    return [
        Row(s, {(3, 3, 3): (ALLOWED, OUTCOMES[s.tokens[3].text]), (len(s) - 2, 5, len(s) - 2): (ALLOWED, 0)})
        for s in parser.parse(texts)
    ]


@pytest.fixture(scope="module")
def table(rows):
    return CutTable.of(rows)


@pytest.fixture(scope="module")
def teacher(table):
    network = JudgeNetwork(Architecture(encoder=SMALL, layers=1, frozen=0))
    tune(network, table, epochs=25, step=3e-3, tokens=100)
    return network


def stored(file, folder):
    file.write(folder / "judge.npz")
    return ModelFile.read(folder / "judge.npz")


def risks_one_by_one(network, rows):
    return np.concatenate([network.risks(sentence, [Cut(*cut) for cut in cuts]) for sentence, cuts in rows])


def test_an_epoch_has_each_cut_once_beside_its_own_sentence(table):
    batches = Batches(table)
    found = list(batches.of(batches.plan(30)))
    assert sorted(row for batch in found for row in batch.cut_rows.tolist()) == list(range(len(table.cuts)))
    starts = table.lengths.cumsum() - table.lengths
    for batch in found:
        own = starts[table.cuts[batch.cut_rows.tolist(), SENTENCE]]
        assert batch.token_rows[batch.cuts[:, 0], 0].tolist() == own.tolist()


def test_the_neural_judge_learns_each_outcome_and_survives_saving(teacher, table, rows, tmp_path):
    odds = odds_under(teacher, table).cpu().numpy()
    assert odds.argmax(1).tolist() == table.cuts[:, OUTCOME].tolist()
    loaded = JudgeNetwork.from_file(stored(teacher.to_file(), tmp_path))
    assert risks_one_by_one(loaded, rows) == pytest.approx(risks_of(odds), abs=0.01)


def test_the_fast_judge_copies_its_teacher_and_survives_saving(teacher, table, rows, tmp_path):
    learner = Learner(traits_of(table), width=16, layers=2)
    learner.start_from(teacher.encoder)
    distil(learner, table, odds_under(teacher, table), epochs=30, step=0.02, tokens=100)
    odds = learner.odds_of(table).cpu().numpy()
    assert odds.argmax(1).tolist() == table.cuts[:, OUTCOME].tolist()
    loaded = SmallNetwork(stored(learner.to_file(), tmp_path))
    assert risks_one_by_one(loaded, rows) == pytest.approx(risks_of(odds), abs=0.02)


def test_the_fast_judge_computes_the_same_without_torch(table, rows, monkeypatch):
    monkeypatch.setattr(
        "compressor.learning.cut_batches.Batches.roughly", lambda _: nullcontext()
    )  # on a GPU
    learner, chance = Learner(traits_of(table), width=16, layers=2), torch.Generator().manual_seed(0)
    for weights in learner.parameters():  # in steps that storing does not round
        weights.data.copy_(torch.randint(-63, 64, weights.shape, generator=chance) / 128)
    learner.traits.weight.data[0] = 63 / 128
    network = SmallNetwork(learner.to_file())
    found = np.concatenate([network.odds(sentence, [Cut(*cut) for cut in cuts]) for sentence, cuts in rows])
    assert found == pytest.approx(learner.odds_of(table).cpu().numpy(), abs=1e-3)


def test_rewording_changes_only_open_words_and_keeps_their_tags(table):
    copies, plain = reworded(table, 2, "FacebookAI/roberta-base"), CutTable.joined([table, table])
    assert np.array_equal(copies.cuts, plain.cuts)
    assert np.array_equal(copies.tokens[:, TAG:], plain.tokens[:, TAG:])
    changed = copies.tokens[copies.tokens[:, FORM] != plain.tokens[:, FORM]]
    assert (
        {"JJ", "NNS"} <= {copies.names[tag] for tag in changed[:, TAG]} <= {"JJ", "NN", "NNS", "NNP", "VBN"}
    )
    assert set(map(tuple, changed[:, [FORM, TAG]])) <= set(map(tuple, plain.tokens[:, [FORM, TAG]]))


def test_each_judge_refuses_the_others_file():
    with pytest.raises(ModelError, match="not the judge"):
        SmallNetwork(ModelFile.read(SHIPPED["neural"]))
    with pytest.raises(ModelError, match="not the neural judge"):
        JudgeNetwork.from_file(ModelFile.read(SHIPPED["fast"]))
