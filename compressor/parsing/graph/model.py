"""The shipped network in the place of the tagger and parser of spaCy's small model."""

import hashlib
from collections.abc import Container, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from compressor.models.storage import ModelFile
from compressor.parsing.graph.decoding import best_heads
from compressor.parsing.graph.inputs import read_inputs
from compressor.parsing.graph.network import Network
from compressor.parsing.readings import Lemmas, Reading, readings_of
from compressor.threads import one_blas_thread

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Arc = tuple[int, int, int]  # a piece of the batch, its head in the sentence, and its label

SHIPPED = Path(__file__).parent / "data" / "parser.npz"
KIND = "parser"
_REPLACED = ("tok2vec", "tagger", "parser")  # of the pipeline's components
_MOST_PIECES = 250  # decoding takes cubic time
_LEAST_CHANCE = 0.15  # of a rival
_ROOT = "ROOT"


def pipeline_digest(pipeline: "Language") -> str | None:
    """Of the weights whose vectors the network reads, and of those that it replaces."""
    assert pipeline.path is not None, "pipelines are loaded from a folder"
    files = [pipeline.path / name / "model" for name in _REPLACED]
    if not all(file.is_file() for file in files):
        return None
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


class GraphParser:
    def __init__(self, file: ModelFile, pipeline: "Language") -> None:
        from thinc.api import NumpyOps

        self.signature = f"graph-{file.digest}"
        self._pipeline, self._network, self._lemmas = pipeline, Network(file.arrays), Lemmas(pipeline)
        self._vocabulary = {word: number for number, word in enumerate(file.header["words"])}
        self._tags, self._labels = (np.array(file.header[key], object) for key in ("tags", "labels"))
        self._root = file.header["labels"].index(_ROOT)
        for layer in pipeline.get_pipe("tok2vec").model.walk():  # type: ignore[attr-defined]
            layer.ops = NumpyOps(use_blis=False)  # NumPy's own products are three times as fast

    @classmethod
    def for_pipeline(cls, pipeline: "Language") -> "GraphParser | None":
        """None for any pipeline but the one that the network was trained on."""
        file = ModelFile.read(SHIPPED)
        return cls(file, pipeline) if file.header["pipeline"] == pipeline_digest(pipeline) else None

    def read(self, docs: Sequence["Doc"]) -> list[list[Reading]]:
        """In spaCy's scheme. The pipeline's own parser takes a text too long to be one sentence."""
        fitting = [doc for doc in docs if len(doc) <= _MOST_PIECES]
        with one_blas_thread():
            found = iter(self._read(fitting) if fitting else ())
            return [next(found) if len(d) <= _MOST_PIECES else readings_of(self._pipeline(d)) for d in docs]

    def _read(self, docs: Sequence["Doc"]) -> list[list[Reading]]:
        inputs = read_inputs(docs, self._pipeline, self._vocabulary)
        states, lengths = self._network.states(inputs), inputs.lengths
        starts = np.repeat(lengths.cumsum() - lengths, lengths)
        places = np.arange(len(states)) - starts
        arcs = self._network.arc_scores(states, lengths)
        heads = np.concatenate([best_heads(scores) for scores in arcs])
        scores = self._network.label_scores(states, states[starts + heads])
        # A further root needs a place where a sentence may start, as within a long quotation.
        is_single = [doc.to_array("SENT_START").all() for doc in docs]
        scores[np.repeat(is_single, lengths), self._root] = -np.inf
        labels = np.where(heads == places, self._root, scores.argmax(1))
        chosen = set(zip(range(len(heads)), heads.tolist(), labels.tolist(), strict=True))
        rivals = self._rivals(states, starts, arcs, chosen)
        heads = np.where(labels == self._root, places, heads)

        tags = self._tags[self._network.tag_scores(states).argmax(1)]
        pieces = zip((token.text for doc in docs for token in doc), tags, self._labels[labels], strict=True)
        sentences = [list(islice(pieces, len(doc))) for doc in docs]
        above = zip(heads.tolist(), rivals, strict=True)
        return [
            [Reading(*piece, *lemma, *next(above)) for piece, lemma in zip(found, lemmas, strict=True)]
            for found, lemmas in zip(sentences, self._lemmas.of(sentences), strict=True)
        ]

    def _rivals(
        self, states: np.ndarray, starts: np.ndarray, arcs: Sequence[np.ndarray], chosen: Container[Arc]
    ) -> list[list[tuple[int, str]]]:
        """For each piece, the likely pairs of head and label that were not chosen."""
        chances = np.full((len(states), max(map(len, arcs))), -np.inf, np.float32)
        for start, scores in zip(np.unique(starts), arcs, strict=True):
            chances[start : start + len(scores), : len(scores)] = scores
        chances = _softmax(chances)
        pieces, heads = np.nonzero(chances >= _LEAST_CHANCE)
        of_labels = _softmax(self._network.label_scores(states[pieces], states[starts[pieces] + heads]))
        likely, labels = np.nonzero(of_labels * chances[pieces, heads, None] >= _LEAST_CHANCE)
        found: list[list[tuple[int, str]]] = [[] for _ in states]
        for piece, head, label in np.column_stack([pieces[likely], heads[likely], labels]).tolist():
            if (piece, head, label) not in chosen:
                found[piece].append((head, self._labels[label]))
        return found


def _softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(1, keepdims=True))
    return powers / powers.sum(1, keepdims=True)
