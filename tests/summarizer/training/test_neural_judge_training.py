import json
from itertools import islice

import numpy as np
import pytest

from compressor.constraints.judge.model import SHIPPED, keys_of, load_judge_model
from compressor.constraints.judge.neural import load_neural_judge_model
from compressor.errors import ModelError
from compressor.learning.neural_judge import fit_neural_judge
from compressor.neural.types import Architecture
from summarizer import Settings
from summarizer.api import background_idf, summarizer_for
from summarizer.training.cut_labels import FOLDER, labelled_cuts, read_labels
from summarizer.training.shipped_neural_judge import risks_under, train


@pytest.mark.parametrize("teller", ["facts", "views"])
def test_it_learns_from_either_input_and_survives_saving(teller, tmp_path):
    outcomes = [0, 1, 2, 3] * 200
    facts = [[f"{at} {outcome if teller == 'facts' else None}" for at in range(8)] for outcome in outcomes]
    # Neither centred nor scaled, as an encoder's states are not.
    views = np.random.default_rng(0).normal(30, 0.1, (800, 80)).astype(np.float32)
    views += 5 * (teller == "views") * np.tile(np.eye(4)[outcomes], 20)
    architecture = Architecture(encoder="none", layers=1, frozen=1)
    fitted = fit_neural_judge(list(map(keys_of, facts)), views, outcomes, architecture, batch_size=16)
    fitted.to_file().write(tmp_path / "judge.npz")
    loaded = load_neural_judge_model(tmp_path / "judge.npz")
    assert (loaded.signature, loaded.architecture) == (fitted.signature, architecture)
    assert loaded.chances(facts[:4], views[:4]) == pytest.approx(np.eye(4), abs=0.1)


def test_the_fast_judges_file_is_refused():
    with pytest.raises(ModelError, match="not the neural judge"):
        load_neural_judge_model(SHIPPED)


def test_the_shipped_one_beats_the_fast_judge_and_a_new_one_learns_from_the_labels(shared):
    with (shared / "corpora/articles/train.jsonl").open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in islice(lines, 26)]
    documents = summarizer_for(Settings(parser="spacy")).read_all(texts, background_idf())
    sources = [source for document in documents for source in document.sources]
    training, held_out = (
        list(labelled_cuts(sources, read_labels(FOLDER / f"{name}.tsv"))) for name in ("training", "held_out")
    )
    is_harmful = np.array([cut.outcome > 0 for cut in held_out])

    def contrast(risks):
        return risks[is_harmful].mean() / risks[~is_harmful].mean()

    fast = load_judge_model().risks([cut.facts for cut in held_out])
    assert contrast(risks_under(load_neural_judge_model(), held_out)) > contrast(fast)
    assert contrast(risks_under(train(training[:400], batch_size=32), held_out)) > 1.2
