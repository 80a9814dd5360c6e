"""ROUGE and speed of briefs, beside the lead and sumy. Needs the benchmarks extra.

python benchmarks/briefs.py ../shared/corpora/articles/test.jsonl [--output FILE] [--read 50]
"""

import argparse
import json
import random
import re
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.sum_basic import SumBasicSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

from compressor.syntax import count_words
from summarizer.pipeline import Summarizer
from summarizer.salience import fit_idf
from summarizer.segmentation import segment
from summarizer.settings import Settings

METRICS = ("rouge1", "rouge2", "rougeLsum")
SUMY = (LexRankSummarizer, TextRankSummarizer, LsaSummarizer, SumBasicSummarizer)


class Tokenizer:
    """sumy's own needs NLTK's data. This one also gives it the same sentences as Bluepencil has."""

    language = "english"

    def to_sentences(self, paragraph: str) -> list[str]:
        return [piece.text for piece in segment(paragraph) if piece.kind == "sentence"]

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", sentence)


def with_sumy(kind: type, text: str) -> str:
    summarizer = kind(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return " ".join(map(str, summarizer(PlaintextParser.from_string(text, Tokenizer()).document, 2)))


def timed(function: Callable, items: Iterable) -> tuple[list, float]:
    """The results, and the mean milliseconds of processor time."""
    started = time.process_time()
    results = [function(item) for item in items]
    return results, 1000 * (time.process_time() - started) / len(results)


def rouge(references: Sequence[str], texts: Sequence[str]) -> np.ndarray:
    scorer = RougeScorer(METRICS, use_stemmer=True)
    by_line = [
        [re.sub(r"(?<=[.!?]) +", "\n", text) for text in pair] for pair in zip(references, texts, strict=True)
    ]
    return 100 * np.array(
        [[found[name].fmeasure for name in METRICS] for found in (scorer.score(*pair) for pair in by_line)]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("articles", type=Path, help='JSON Lines with "id", "text" and "reference"')
    parser.add_argument("--words", type=int, default=40)
    parser.add_argument("--judge", default="fast")
    parser.add_argument("--output", type=Path, help="write the briefs here, as score.py reads them")
    parser.add_argument(
        "--read", type=int, default=0, help="print this many random briefs with their sources in context"
    )
    parser.add_argument("--seed", type=int, default=1, help="chooses the briefs to read")
    arguments = parser.parse_args()
    with arguments.articles.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    texts, references = [row["text"] for row in rows], [row["reference"] for row in rows]

    settings = Settings(brief_words=arguments.words, judge=arguments.judge)
    summarizer, idf = Summarizer(settings), fit_idf([])
    summarizer.warm_up()
    (documents,), read_ms = timed(lambda batch: summarizer.read_all(batch, idf), [texts])
    _, summary_ms = timed(summarizer.summary_of, documents)
    summaries, both_ms = timed(summarizer.summary_with_brief, documents)
    briefs = [summary.brief.text if summary.brief else "" for summary in summaries]

    lead = f"First {arguments.words} words"
    systems = {"Bluepencil": briefs, lead: [" ".join(text.split()[: arguments.words]) for text in texts]}
    for kind in SUMY:
        name = f"sumy {kind.__name__.removesuffix('Summarizer')}, two sentences"
        systems[name] = [with_sumy(kind, text) for text in texts]
    scores = {name: rouge(references, outputs) for name, outputs in systems.items()}
    print("| System | ROUGE-1 | ROUGE-2 | ROUGE-Lsum | Words |\n|---|---|---|---|---|")
    for name, outputs in systems.items():
        figures = (*scores[name].mean(axis=0), np.mean([count_words(text) for text in outputs]))
        print(f"| {name} |", " | ".join(f"{figure:.1f}" for figure in figures), "|")
    gains = scores["Bluepencil"] - scores[lead]
    margins = 1.96 * gains.std(axis=0, ddof=1) / len(gains) ** 0.5
    print(
        "\nOver the lead, with 95% intervals:",
        *(f"{g:+.1f} ± {m:.1f}" for g, m in zip(gains.mean(axis=0), margins, strict=True)),
    )
    print(f"ms an article: parsing {read_ms / len(texts):.0f}, summary {summary_ms:.0f}", end=", ")
    print(f"brief {both_ms - summary_ms:.0f} more")
    print(summarizer.signature)

    if arguments.output:
        answers = ({"id": row["id"], "summary": brief} for row, brief in zip(rows, briefs, strict=True))
        arguments.output.write_text(
            "".join(json.dumps(answer) + "\n" for answer in answers), encoding="utf-8"
        )
    for number in random.Random(arguments.seed).sample(range(len(rows)), min(arguments.read, len(rows))):
        summary = summaries[number]
        print(f"\n{number}: {briefs[number]}")
        # A sentence may be true to its own source, and mislead for lack of its neighbours.
        chosen = {part.position for part in summary.brief.sentences} if summary.brief else set()
        for at, sentence in enumerate(summary.sentences):
            if chosen & {at - 1, at, at + 1}:
                print(f"    {at}{'' if at in chosen else ' (left out)'}: {sentence.source_text}")


if __name__ == "__main__":
    main()
