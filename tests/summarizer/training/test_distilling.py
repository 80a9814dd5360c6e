"""The sentences are invented."""

import numpy as np
import pytest

from summarizer.api import background_idf
from summarizer.pipeline import sources_of
from summarizer.training.corpus import Item
from summarizer.training.distilling import news_sentences, train_encoders
from tests.encoders import SMALL

NEWS = ["The harbour board, which met on Monday, raised its fees.", "Heavy rain closed the coast road again."]


def test_news_is_split_into_sentences_and_none_is_repeated(tmp_path):
    (tmp_path / "news.txt").write_text(" ".join(NEWS * 2))
    assert sorted(news_sentences([tmp_path / "news.txt"])) == sorted(NEWS)


def test_a_folds_encoder_never_sees_it_and_a_second_call_goes_on_from_the_saved_stages(parser, tmp_path):
    (source,) = sources_of(parser.parse(["The old bridge closed."]), [0], background_idf())
    items = [Item("a", "a", source, ((True,) * 5,)), Item("b", "b", source, ((False,) * 5,))]
    mean, (saw_deleted, saw_kept) = train_encoders(NEWS, items, [0, 1], tmp_path, base=SMALL)
    low, middle, high = (found.chances(source.sentence) for found in (saw_deleted, mean, saw_kept))
    assert low.mean() < middle.mean() < high.mean()

    (tmp_path / "fold-1.safetensors").unlink()
    (tmp_path / "odds-0.npy").unlink()
    again, _ = train_encoders(NEWS, items, [0, 1], tmp_path, base=SMALL)
    assert np.asarray(again.chances(source.sentence)) == pytest.approx(middle, abs=1e-3)
    assert not (tmp_path / "odds-0.npy").exists()
