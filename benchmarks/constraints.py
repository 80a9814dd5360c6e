"""The figures of docs/constraints.md.

python benchmarks/constraints.py ../shared output       statuses and surface faults on the test articles
python benchmarks/constraints.py ../shared references   how many human references each constraint forbids
python benchmarks/constraints.py ../shared sample       random outputs to read
python benchmarks/constraints.py ../shared summaries    the openings of random summaries, to read as texts
"""

import argparse
import json
import random
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from compressor.constraints import Rulebook
from compressor.parsing import load_parser
from compressor.syntax import count_words
from compressor.types import Compression
from summarizer.pipeline import Summarizer
from summarizer.salience import fit_idf
from summarizer.settings import Settings
from summarizer.training.corpus import read_corpus

READ = ("articles/test.jsonl", "wikinews.jsonl")
OPENING_SENTENCES = 18

_OPENING_MARKS = r"[\"'“‘(\[]*"
# Written apart from compressor/surface.py, so that they check it.
FAULTS = {
    "stray space": r"\s[,;:.!?)\]”]|[(\[“]\s|\s\s",
    "stray comma": r"^\W*,|,\s*[,;:.!?)]|\(\s*,|,\W*$",
    "lower-case start": r"^\W*[a-z]+\b",
    "dangling word": r"\b(?:the|an?|and|n?or|but)\s*(?:[,;:.!?]|$)|\b(?:the|an?) (?:the|an?|and|or|but)\b",
    "wrong a/an": rf"\b[Aa] {_OPENING_MARKS}(?!one|once|eu|uni|us|ut|ur)[aeiou]"
    rf"|\b[Aa]n {_OPENING_MARKS}(?!hour|hon|heir)[b-df-hj-np-tv-z]",
    "no final punctuation": r"[^.!?…\"'”’)\]][\"'”’)\]]*$",
}


def surface_faults(text: str) -> set[str]:
    found = {name for name, pattern in FAULTS.items() if re.search(pattern, text)}
    balances = (
        text.count('"') % 2,
        *(text.count(left) - text.count(right) for left, right in ("“”", "()", "[]")),
    )
    return found | ({f"unpaired mark {balances}"} if any(balances) else set())


def compressed_articles(path: Path, settings: Settings) -> list[Compression]:
    texts = [json.loads(line)["text"] for line in path.read_text(encoding="utf-8").splitlines()]
    summarizer = Summarizer(settings)
    documents = summarizer.read_all(texts, fit_idf(texts))
    return [sentence for document in documents for sentence in summarizer.summary_of(document).sentences]


def output(shared: Path, settings: Settings) -> None:
    sentences = compressed_articles(shared / "corpora/articles/test.jsonl", settings)
    for status, count in Counter(sentence.status for sentence in sentences).most_common():
        print(f"{status}: {count} of {len(sentences)} ({count / len(sentences):.1%})")
    print("forced by:", Counter(s.reason for s in sentences if s.status == "relaxed").most_common(6))
    kept = sum(count_words(s.text) for s in sentences) / sum(count_words(s.source_text) for s in sentences)
    print(f"words kept: {kept:.1%}")
    faulty = [(new, s) for s in sentences if (new := surface_faults(s.text) - surface_faults(s.source_text))]
    print(f"new surface faults: {len(faulty)} ({len(faulty) / len(sentences):.2%})")
    for faults, sentence in faulty:
        print(f"  {', '.join(sorted(faults))}: {sentence.text}")


def references(shared: Path, settings: Settings) -> None:
    parser, rulebook = load_parser(settings.parser), Rulebook(settings.constraints)
    forbidden: Counter[str] = Counter()
    total = 0
    for corpus in ("written", "broadcast"):
        for item in read_corpus(shared / f"corpora/{corpus}/train.jsonl", parser):
            constraints = rulebook.constraints(
                item.source.sentence, item.source.enclosures, whole_words=False
            )
            for keep in item.references:
                names = {constraint.name for constraint in constraints if constraint.excess(keep) > 0}
                forbidden.update([*names, "any"] if names else [])
                total += 1
    for name, count in forbidden.most_common():
        print(f"{name}: {count / total:.1%} of {total}")


def marked(found: Compression) -> str:
    tokens = (token.text if token.kept else f"<{token.text}>" for token in found.tokens)
    return " ".join(tokens).replace("> <", " ")


def random_texts(path: Path, chance: random.Random, count: int) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [json.loads(line)["text"] for line in chance.sample(lines, count)]


def sample(shared: Path, settings: Settings, seed: int, size: int) -> None:
    """Half from the test articles and half from Wikinews; the same sentences under any rates."""
    summarizer, chance = Summarizer(settings), random.Random(seed)
    reader = Summarizer(replace(settings, model="joint"))  # a neural model would score every sentence read
    for number, name in enumerate(READ):
        texts = random_texts(shared / "corpora" / name, chance, size // 4)
        documents = reader.read_all(texts, fit_idf(texts))
        pairs = [pair for found in documents for pair in zip(found.segments, found.sources, strict=True)]
        sources = [source for piece, source in pairs if piece.kind == "sentence"]
        for place, source in enumerate(chance.sample(sources, size // 2), number * size // 2 + 1):
            found = summarizer.compress(source)
            print(place, "(uncut)" if all(found.keep) else marked(found))


def summaries(shared: Path, settings: Settings, seed: int, size: int) -> None:
    """`size` articles, from the same two files."""
    summarizer, chance = Summarizer(settings), random.Random(seed)
    texts = [text for name in READ for text in random_texts(shared / "corpora" / name, chance, size // 2)]
    for number, document in enumerate(summarizer.read_all(texts, fit_idf(texts))):
        pairs = zip(document.segments, summarizer.summary_of(document).sentences, strict=True)
        sentences = [found for piece, found in pairs if piece.kind == "sentence"]
        print(f"\nArticle {number}")
        for place, found in enumerate(sentences[:OPENING_SENTENCES]):
            print(f"{number}.{place}", marked(found))


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    command.add_argument("shared", type=Path)
    command.add_argument("figure", choices=("output", "references", "sample", "summaries"))
    command.add_argument("--model", default="joint")
    command.add_argument("--rates", default="paper")
    command.add_argument("--constraints", default="all")
    command.add_argument("--judge", default="fast")
    command.add_argument("--seed", type=int, default=1)
    command.add_argument("--size", type=int, default=200)
    given = command.parse_args()
    chosen = {name: getattr(given, name) for name in ("model", "rates", "constraints", "judge")}
    settings = Settings(parser="spacy", **chosen)
    if reading := {"sample": sample, "summaries": summaries}.get(given.figure):
        reading(given.shared, settings, given.seed, given.size)
    else:
        {"output": output, "references": references}[given.figure](given.shared, settings)


if __name__ == "__main__":
    main()
