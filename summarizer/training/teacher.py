"""The sentences that the shipped parser learns from, and a transformer's trees for them."""

import gzip
import json
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from compressor.language_model.corpus import read_texts
from compressor.parsing.spacy_parser import SpacyParser
from compressor.parsing.spelling import spaced_tokens
from summarizer.segmentation import segment

_SHARD_SENTENCES = 2000
_MOST_PIECES = 80
_BATCH_SENTENCES = 24
_OTHER_SENTENCES = {"wikipedia": 3000, "state-of-the-union": 2000, "ewt": 7000}


def read_sentences(corpora: Path) -> list[str]:
    """Mostly news, shuffled. No test file is read, nor Wikinews, nor the written and broadcast corpora."""
    articles = [*read_texts(corpora / "load.jsonl.gz"), *read_texts(corpora / "articles/train.jsonl")]
    found = [piece.text for text in articles for piece in segment(text)]
    found += ["".join(spaced_tokens(row["tokens"])) for row in _rows(corpora / "headline/train.jsonl.gz")]
    chance = random.Random(0)
    for name in ("wikipedia", "state-of-the-union"):
        lines = list(islice(lines_of(corpora / f"lm-text/{name}.txt.gz"), 200_000))
        chance.shuffle(lines)
        found += islice((piece.text for line in lines for piece in segment(line)), _OTHER_SENTENCES[name])
    treebank = lines_of(corpora / "treebanks/en_ewt-ud-train.conllu.gz")
    web = [line.removeprefix("# text = ").strip() for line in treebank if line.startswith("# text = ")]
    found += chance.sample(web, _OTHER_SENTENCES["ewt"])
    unique = list(dict.fromkeys(found))
    chance.shuffle(unique)
    return unique


def lines_of(path: Path) -> Iterator[str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        yield from file


def _rows(path: Path) -> Iterator[dict]:
    return map(json.loads, lines_of(path))


def label_shards(sentences: Sequence[str], model_dir: Path, work: Path) -> Iterator[list[dict]]:
    """The teacher's trees, a shard at a time. Shards that `work` already holds are not parsed again."""
    work.mkdir(parents=True, exist_ok=True)
    teacher = None
    for number, first in enumerate(tqdm(range(0, len(sentences), _SHARD_SENTENCES), disable=None)):
        path = work / f"silver-{number:03}.jsonl"
        if not path.exists():
            teacher = teacher or Teacher(model_dir)
            rows = teacher.label(sentences[first : first + _SHARD_SENTENCES])
            path.with_suffix(".partial").write_text("".join(json.dumps(row) + "\n" for row in rows))
            path.with_suffix(".partial").replace(path)
        yield list(_rows(path))


class Teacher:
    """spaCy's transformer pipeline, with 8-bit weights: 40% faster on a CPU, for half a point of LAS."""

    def __init__(self, model_dir: Path) -> None:
        import torch
        from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic

        self._parser = SpacyParser(model_dir)
        self._pipeline = self._parser.pipeline
        self._pipeline.select_pipes(disable=["attribute_ruler", "lemmatizer"])
        torch.backends.quantized.engine = "onednn"
        for layer in self._pipeline.get_pipe("transformer").model.walk():  # type: ignore[attr-defined]
            for shim in layer.shims:
                linear = (k for k, found in shim._model.named_modules() if isinstance(found, torch.nn.Linear))
                quantize_dynamic(
                    shim._model, dict.fromkeys(linear, per_channel_dynamic_qconfig), inplace=True
                )

    def label(self, texts: Sequence[str]) -> Iterator[dict]:
        docs = map(self._parser.doc_of, texts)
        # A batch is padded to its longest sentence, in word pieces, and long words make more of those.
        fitting = sorted((d for d in docs if len(d) <= _MOST_PIECES), key=lambda d: len(d) + len(d.text) / 12)
        for doc in self._pipeline.pipe(fitting, batch_size=_BATCH_SENTENCES):
            yield {
                "words": [token.text for token in doc],
                "norms": [token.norm_ for token in doc],
                "spaces": [bool(token.whitespace_) for token in doc],
                "tags": [token.tag_ for token in doc],
                "heads": [token.head.i for token in doc],
                "labels": [token.dep_ for token in doc],
            }
