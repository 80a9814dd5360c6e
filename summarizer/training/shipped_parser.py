"""Rebuilds the shipped parser; docs/parsing.md has the command."""

import argparse
import multiprocessing
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from compressor.cache import cache_dir
from compressor.learning.parser import Example, Learner, train
from compressor.models.storage import ModelFile
from compressor.parsing import spacy_model
from compressor.parsing.graph.inputs import read_inputs, spelling
from compressor.parsing.graph.model import KIND, SHIPPED, pipeline_digest
from summarizer.training.teacher import label_shards, lines_of, read_sentences

_WORKERS, _EPOCHS = 2, 3.5  # each worker reads the sentences so many times
_WORDS, _WIDTH = 50_000, 96
_NEWS_WEIGHT = 10  # a word of the training sentences counts as this many of Wikipedia's
_CLOSED_TOKENS = r"n't|'[a-z]{1,2}\b|\b(?:[a-z]\.){2,}|\b(?:mrs?|ms|dr|st|inc|corp)\.|--|\.\.\.|0[0.,:]*0\b"


def embeddings_for(sentences: Sequence[str], corpora: Path, model_dir: Path) -> tuple[list[str], np.ndarray]:
    """The commonest words, with the principal components of their vectors. The first is the unknown word."""
    from spacy.vocab import Vocab

    known = Vocab().from_disk(spacy_model.find(model_dir) / "vocab")
    counts: Counter[str] = Counter()
    wikipedia = islice(lines_of(corpora / "lm-text/wikipedia.txt.gz"), 100_000)
    for texts, weight in ((sentences, _NEWS_WEIGHT), (wikipedia, 1)):
        text = spelling(" ".join(texts))
        for word, times in Counter(re.findall(r"\w+|\S", text) + re.findall(_CLOSED_TOKENS, text)).items():
            counts[word] += weight * times
    words = list(islice(filter(known.has_vector, (word for word, _ in counts.most_common())), _WORDS))
    vectors = np.array([known.get_vector(word) for word in words])
    vectors -= vectors.mean(0)
    reduced = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -_WIDTH:]
    return ["", *words], np.vstack([np.zeros((1, _WIDTH), np.float32), reduced / reduced.std()])


def examples_of(
    rows: Sequence[dict], words: Sequence[str], tags: Sequence[str], labels: Sequence[str]
) -> Iterator[Example]:
    from spacy.tokens import Doc

    pipeline, vocabulary = spacy_model.load_pipeline(None), {word: at for at, word in enumerate(words)}
    for first in range(0, len(rows), 64):
        batch = rows[first : first + 64]
        docs = [Doc(pipeline.vocab, words=row["words"], spaces=row["spaces"]) for row in batch]
        for doc, row in zip(docs, batch, strict=True):
            for token, norm in zip(doc, row["norms"], strict=True):
                token.norm_ = norm
        inputs = read_inputs(docs, pipeline, vocabulary)
        ends = np.cumsum(inputs.lengths)[:-1]
        for row, numbers, vectors in zip(
            batch, np.split(inputs.words, ends), np.split(inputs.vectors, ends), strict=True
        ):
            # A later root, as in a quotation of two sentences, hangs from the first and keeps its label.
            heads = np.array(row["heads"])
            is_root = heads == np.arange(len(heads))
            heads[is_root] = is_root.argmax()
            yield Example(
                numbers,
                vectors.astype(np.float16),
                np.array([tags.index(tag) for tag in row["tags"]]),
                heads,
                np.array([labels.index(label) for label in row["labels"]]),
            )


def _work(learner: Learner, examples: Sequence[Example], seed: int) -> None:
    with tqdm(total=1.0, disable=seed > 0 or None, bar_format="{l_bar}{bar}| {elapsed}<{remaining}") as bar:
        for done in train(learner, examples, epochs=_EPOCHS, seed=seed):
            bar.update(done - bar.n)


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("corpora", type=Path, help="the folder with articles/, headline/ and the others")
    command.add_argument("--teacher", type=Path, required=True, help="the folder of en_core_web_trf")
    command.add_argument("--vectors", type=Path, required=True, help="the folder of en_core_web_lg")
    command.add_argument(
        "--work", type=Path, default=cache_dir() / "trees", help="the folder for the teacher's trees"
    )
    command.add_argument("--output", type=Path, default=SHIPPED, help="default: the shipped parser's file")
    arguments = command.parse_args()
    torch.set_num_threads(1)
    sentences, pipeline = read_sentences(arguments.corpora), spacy_model.load_pipeline(None)
    _held_out, *shards = label_shards(sentences, arguments.teacher, arguments.work)
    words, embeddings = embeddings_for(sentences, arguments.corpora, arguments.vectors)
    tags, labels = (list(pipeline.pipe_labels[name]) for name in ("tagger", "parser"))
    examples = [example for rows in shards for example in examples_of(rows, words, tags, labels)]

    torch.manual_seed(0)
    learner = Learner(embeddings, examples[0].vectors.shape[1], len(tags), len(labels)).share_memory()
    # The workers write to one set of weights without a lock, so two builds differ a little.
    forking = multiprocessing.get_context("fork")
    workers = [forking.Process(target=_work, args=(learner, examples, seed)) for seed in range(_WORKERS)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    if any(worker.exitcode for worker in workers):
        raise SystemExit("a worker failed, so no parser was written")
    header = {"pipeline": pipeline_digest(pipeline), "words": words, "tags": tags, "labels": labels}
    ModelFile(KIND, header, learner.arrays()).write(arguments.output)


if __name__ == "__main__":
    main()
