"""Reads a compression corpus: JSON Lines with `id`, `tokens`, `references` and, where known, `doc`."""

import gzip
import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from compressor.compress import Source
from compressor.errors import InputError
from compressor.learning.alignment import align
from compressor.parsing import Parser
from summarizer.pipeline import sources_of
from summarizer.salience import fit_idf


@dataclass(frozen=True)
class Item:
    id: str
    doc: str
    source: Source
    references: tuple[tuple[bool, ...], ...]  # for each, the tokens that it keeps


def read_corpus(path: Path, parser: Parser) -> list[Item]:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            rows = [json.loads(line) for line in lines]
    except OSError as error:
        raise InputError(f"cannot read the corpus {path}: {error}") from error
    by_doc = defaultdict(list)
    for row, sentence in zip(rows, parser.parse_tokens([row["tokens"] for row in rows]), strict=True):
        by_doc[row.get("doc", row["id"])].append((row, sentence))

    items, idf = [], fit_idf([])
    for doc, pairs in by_doc.items():
        sources = sources_of([sentence for _, sentence in pairs], range(len(pairs)), idf)
        for (row, _), source in zip(pairs, sources, strict=True):
            references = filter(None, (align(row["tokens"], found) for found in row["references"]))
            items.append(Item(row["id"], doc, source, tuple(references)))
    return items
