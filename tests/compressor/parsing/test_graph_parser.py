"""The shipped network, its decoder and its training. The sentences are invented."""

import shutil
from itertools import product

import numpy as np
import pytest

from benchmarks.parsing import read_treebank
from compressor.learning.parser import Example, Learner, train
from compressor.parsing import load_parser
from compressor.parsing.graph.decoding import best_heads
from compressor.parsing.graph.inputs import Inputs
from compressor.parsing.graph.network import Network
from compressor.parsing.readings import Lemmas, readings_of


def projective_trees(size):
    for heads in product(range(size), repeat=size):
        roots = [at for at, head in enumerate(heads) if at == head]
        reached = list(range(size))
        for _ in range(size):
            reached = [heads[at] for at in reached]
        if len(roots) == 1 and set(reached) == set(roots):
            arcs = [sorted((at, -1 if at == head else head)) for at, head in enumerate(heads)]
            if not any(a < c < b < d for a, b in arcs for c, d in arcs):
                yield heads


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_the_decoder_agrees_with_brute_force(size):
    trees, chance = list(projective_trees(size)), np.random.default_rng(size)
    for scores in chance.normal(size=(40, size, size)).astype(np.float32):
        assert tuple(best_heads(scores)) == max(trees, key=lambda heads: scores[range(size), heads].sum())


def test_a_network_learns_and_numpy_computes_what_torch_does():
    import torch

    chance, examples = np.random.default_rng(0), []
    for size in chance.integers(2, 6, 60):
        words = chance.integers(1, 4, size)
        heads = np.minimum(np.arange(size) + 1, size - 1)
        examples.append(
            Example(words, chance.normal(size=(size, 2)).astype(np.float32), words, heads, words % 2)
        )
    torch.manual_seed(0)
    learner = Learner(chance.normal(size=(4, 8)).astype(np.float32), 2, 4, 2)
    assert list(train(learner, examples, epochs=30, seed=0))[-1] == 1

    network, lengths = Network(learner.eval().arrays()), np.array([len(found.words) for found in examples])
    words, vectors, *_ = map(np.concatenate, zip(*examples, strict=True))
    states = network.states(Inputs(words, vectors, lengths))
    assert (network.tag_scores(states).argmax(1) == words).mean() > 0.9
    parts = zip(
        examples, np.split(states, lengths.cumsum()[:-1]), network.arc_scores(states, lengths), strict=True
    )
    for example, rows, arcs in parts:
        assert best_heads(arcs).tolist() == example.heads.tolist()
        wanted = learner(
            *(torch.tensor(part[None]) for part in (example.words, example.vectors, example.heads))
        )
        found = network.tag_scores(rows), arcs, network.label_scores(rows, rows[example.heads])
        for ours, theirs in zip(found, wanted, strict=True):
            assert ours == pytest.approx(theirs[0].detach().numpy(), rel=0.02, abs=0.2)  # weights are rounded


def test_remembered_lemmas_are_the_pipelines_own(parser, shared):
    gold = read_treebank(shared / "corpora/treebanks/en_ewt-ud-dev.conllu.gz")[::10]
    texts = [" ".join(word.text for word in words) for words in gold]
    texts += ["There's no rain, so let's go.", "I ain't gonna wait, y'all.", "C'mon, we gotta leave."]
    wanted = [readings_of(doc) for doc in parser.pipeline.pipe(texts)]
    lemmas = Lemmas(parser.pipeline)
    for _ in range(2):
        found = lemmas.of([[reading[:3] for reading in readings] for readings in wanted])
        assert found == [[(reading.pos, reading.lemma) for reading in readings] for readings in wanted]


def test_only_an_ambiguous_sentence_has_rivals(parser):
    plain, ambiguous = parser.parse(
        ["The mayor opened the bridge.", "Police found the car of a man in Leeds."]
    )
    assert plain.rivals == ()
    assert {ambiguous.tokens[rival.dependent].text for rival in ambiguous.rivals} >= {"in"}


def test_a_very_long_text_is_parsed_beside_short_ones(parser, check_tree):
    texts = ["The mayor spoke.", "The mayor spoke and " * 80 + "left.", "She left."]
    parsed = parser.parse(texts)
    for sentence, text in zip(parsed, texts, strict=True):
        check_tree(sentence, text)
    assert [parsed[0], parsed[2]] == parser.parse(texts[::2])


def test_another_model_keeps_its_own_parser(parser, tmp_path):
    shutil.copytree(parser.pipeline.path, tmp_path / "tuned")
    tagger = parser.pipeline.get_pipe("tagger")
    weights = tmp_path / "tuned/tagger/model"
    tuned = tagger.model.copy()
    layer = next(layer for layer in tuned.walk() if layer.name.startswith("softmax") and layer.has_param("b"))
    layer.set_param("b", layer.get_param("b") + 1)
    weights.write_bytes(tuned.to_bytes())
    other = load_parser("spacy", tmp_path / "tuned")
    assert "+graph-" in parser.signature
    assert other.signature == "spacy-3.8/en_core_web_sm-3.8.0/ud-2"
    (sentence,) = other.parse(["The mayor opened the bridge."])
    assert sentence.tokens[sentence.root].text == "opened"
