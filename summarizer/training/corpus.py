"""A compression corpus, parsed and aligned."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from compressor.compress import MOST_TOKENS, Source
from compressor.errors import InputError
from compressor.learning.alignment import align
from compressor.learning.text_alignment import align_text
from compressor.parsing import Parser
from compressor.surface import final_stop
from compressor.syntax import Sentence
from summarizer.pipeline import sources_of
from summarizer.salience import fit_idf
from summarizer.training.pairs import Fault, Pair, Text, read_pairs

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Item:
    id: str
    doc: str
    source: Source
    references: tuple[tuple[bool, ...], ...]  # for each, the tokens that it keeps


def read_corpus(path: Path, parser: Parser, *, tokenized: bool = False, strict: bool = False) -> list[Item]:
    """The sentences that have a usable compression, document by document. Each other line is logged."""
    pairs, faults = read_pairs(path, tokenized=tokenized)
    by_doc = defaultdict(list)
    for pair, sentence in zip(pairs, _parse(pairs, parser), strict=True):
        by_doc[pair.doc].append((pair, sentence))

    items, idf = [], fit_idf([])
    for doc, members in by_doc.items():
        sources = sources_of([sentence for _, sentence in members], range(len(members)), idf)
        for (pair, sentence), source in zip(members, sources, strict=True):
            references = []
            for line, compression in pair.compressions:
                try:
                    references.append(kept_by(compression, sentence))
                except InputError as error:
                    faults.append(Fault(path, line, str(error)))
            if references:
                items.append(Item(pair.id, doc, source, tuple(references)))

    for fault in sorted(faults, key=lambda fault: fault.line):
        logger.warning("%s", fault)
    if not items:
        raise InputError(f"{path} holds no usable pair of a sentence and its compression")
    if faults and strict:
        raise InputError(f"{path}: {len(faults)} of the pairs cannot be used; mend them, or drop --strict")
    if faults:
        logger.warning("%s: left out %d of the pairs; sentences read: %d", path, len(faults), len(items))
    return items


def usable(items: Sequence[Item]) -> list[Item]:
    """Those that a model can be trained on."""
    return [item for item in items if item.references and len(item.source.sentence) <= MOST_TOKENS]


def kept_by(compression: Text, sentence: Sentence) -> tuple[bool, ...]:
    tokens = [token.text for token in sentence.tokens]
    if not isinstance(compression, str):
        return align(tokens, compression) or align_text(tokens, " ".join(compression))
    # Every printed output has its source's final stop, however the writer of this one ended it.
    stop = final_stop(sentence)
    return tuple(kept or index == stop for index, kept in enumerate(align_text(tokens, compression)))


def _parse(pairs: Sequence[Pair], parser: Parser) -> list[Sentence]:
    raw = iter(parser.parse([pair.source for pair in pairs if isinstance(pair.source, str)]))
    split = iter(parser.parse_tokens([pair.source for pair in pairs if not isinstance(pair.source, str)]))
    return [next(raw if isinstance(pair.source, str) else split) for pair in pairs]
