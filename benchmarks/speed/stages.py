"""The job's stages in one process, beside spaCy's parsing alone and beside sumy."""

import gzip
import json
import tempfile
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import TypeVar

from sumy.summarizers.lex_rank import LexRankSummarizer

from benchmarks.briefs import with_sumy
from benchmarks.speed.job import run_in_process, write_rows
from compressor.parsing.spacy_model import load_pipeline
from summarizer.pipeline import Summarizer
from summarizer.salience import fit_idf
from summarizer.settings import Settings

T = TypeVar("T")
_ARTICLES = 100


def run(arguments: Namespace) -> None:
    with gzip.open(arguments.shared / "corpora/load.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in islice(lines, 0, 20 * _ARTICLES, 20)]
    texts = [row["text"] for row in rows]
    summarizer, spacy = Summarizer(Settings(parser="spacy")), load_pipeline(None)
    summarizer.warm_up()
    seconds: dict[str, float] = {}

    def stage(name: str, work: Callable[[], T]) -> T:
        started = time.process_time()
        result = work()
        seconds[name] = time.process_time() - started
        return result

    stage("spaCy alone (no NER)", lambda: list(spacy.pipe(texts, batch_size=8)))
    stage("sumy LexRank", lambda: [with_sumy(LexRankSummarizer, text) for text in texts])
    idf = stage("idf", lambda: fit_idf(texts))
    documents = stage("split, parse, convert, salience", lambda: summarizer.read_all(texts, idf))
    summaries = stage("compress", lambda: [summarizer.summary_of(document) for document in documents])
    sentences = [sentence for summary in summaries for sentence in summary.sentences]
    seconds["  of which the search"] = sum(sentence.solve_ms for sentence in sentences) / 1000
    stage("compress with briefs", lambda: [summarizer.summary_with_brief(document) for document in documents])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run_in_process(write_rows(folder / "first.jsonl", rows[:1]), folder / "warm-up.db")
        source = write_rows(folder / "rows.jsonl", rows)
        stage("whole job", lambda: run_in_process(source, folder / "job.db"))

    print(f"{len(texts)} articles; sentences: {dict(Counter(sentence.status for sentence in sentences))}")
    for name, taken in seconds.items():
        ratio = taken / seconds["spaCy alone (no NER)"]
        print(f"{name:34}{1000 * taken / len(texts):7.1f} ms an article{ratio:7.2f} times spaCy")
