"""The sentences that the judges learn from, parsed into tables of cuts and kept in a folder."""

import multiprocessing
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from compressor.constraints import Rulebook
from compressor.constraints.judge.cuts import objections, possible
from compressor.enclosures import enclosures_of
from compressor.language_model.corpus import read_texts
from compressor.learning.cut_table import ALLOWED, FORBIDDEN, POSSIBLE, UNLABELLED, CutTable, Row
from compressor.parsing import load_parser
from compressor.parsing.spelling import spaced_tokens
from compressor.syntax import Sentence
from summarizer.segmentation import segment
from summarizer.training.cut_labels import Labels, digest
from summarizer.training.lowercased import restored_lessons
from summarizer.training.pairs import read_pairs

_SHARD_TEXTS, _AT_A_TIME = 10_000, 500
_MOST_TOKENS = 64  # of an unlabelled sentence


def labelled_table(texts: Iterable[str], labels: Labels) -> CutTable:
    """A label is passed over if its offsets are no cut's in today's parse."""
    rulebook, rows = Rulebook(), []
    for sentence in _parsed(text for text in _sentences(texts) if digest(text) in labels):
        outcomes, tokens, cuts = labels[digest(sentence.text)], sentence.tokens, {}
        for (top, first, last), standing in _standings(sentence, rulebook).items():
            if (outcome := outcomes.get((tokens[first].start, tokens[last].end))) is not None:
                cuts[top, first, last] = standing, outcome
        rows.append(Row(sentence, cuts))
    return CutTable.of(rows)


def unlabelled_table(texts: Iterable[str], unseen: Labels) -> CutTable:
    rulebook = Rulebook()
    return CutTable.of(
        Row(sentence, {cut: (found, UNLABELLED) for cut, found in _standings(sentence, rulebook).items()})
        for sentence in _parsed(text for text in _sentences(texts) if digest(text) not in unseen)
        if len(sentence) <= _MOST_TOKENS
    )


def _sentences(texts: Iterable[str]) -> Iterable[str]:
    return dict.fromkeys(piece.text for text in texts for piece in segment(text) if piece.kind == "sentence")


def _parsed(sentences: Iterator[str]) -> Iterator[Sentence]:
    while batch := list(islice(sentences, _AT_A_TIME)):
        yield from load_parser("spacy").parse(batch)


def _standings(sentence: Sentence, rulebook: Rulebook) -> dict[tuple[int, int, int], int]:
    draft = rulebook.draft(sentence, *enclosures_of([sentence]))
    objecting = objections(draft)
    found = {cut: POSSIBLE if objecting[cut] else ALLOWED for cut in possible(draft, objecting)}
    return {cut: found.get(cut, FORBIDDEN) for cut in objecting}


def articles(corpora: Path) -> list[str]:
    return [*read_texts(corpora / "articles/train.jsonl"), *read_texts(corpora / "load.jsonl.gz")]


def other_texts(corpora: Path) -> list[str]:
    """The test sentences are read only to keep their like out."""
    folder, wikipedia = corpora / "headline", corpora / "lm-text/wikipedia.txt.gz"
    news, test = (
        [p.source for p in read_pairs(folder / name)[0]] for name in ("train.jsonl.gz", "test.jsonl")
    )
    lessons = restored_lessons(folder / "train-lowercased.jsonl.gz", news, wikipedia, unseen=news + test)
    openings = ["".join(spaced_tokens(tokens)) for tokens in (*news, *(found.tokens for found in lessons))]
    return [*openings, *read_texts(corpora / "lm-text/state-of-the-union.txt.gz"), *read_texts(wikipedia)]


def sharded_table(texts: Sequence[str], unseen: Labels, work: Path) -> CutTable:
    """On every core. Shards that `work` already holds are not parsed again."""
    work.mkdir(parents=True, exist_ok=True)
    shards = {
        work / f"{at:07}.npz": texts[at : at + _SHARD_TEXTS] for at in range(0, len(texts), _SHARD_TEXTS)
    }
    pending = [(path, part, unseen) for path, part in shards.items() if not path.exists()]
    with multiprocessing.get_context("spawn").Pool() as pool:
        list(tqdm(pool.imap(_write_shard, pending), total=len(pending), unit="shard", disable=None))
    return CutTable.joined([CutTable.read(path) for path in shards])


def _write_shard(order: tuple[Path, Sequence[str], Labels]) -> None:
    path, texts, unseen = order
    unlabelled_table(texts, unseen).write(path)
