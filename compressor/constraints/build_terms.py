"""Rebuilds the list of set terms: python -m compressor.constraints.build_terms TEXT..."""

import argparse
import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from pathlib import Path

from compressor.constraints.word_lists import write_counted_lists
from compressor.language_model.corpus import read_texts
from compressor.parsing.spacy_model import load_pipeline

_TOKEN = re.compile(r"[A-Za-z]+(?:-[A-Za-z]+)*|\S")
_FEWEST = 8
_LEAST_SHARE = 0.02  # of the noun's uses
_LEAST_LIFT = 80  # how many times more often the two meet than by chance


def find_terms(texts: Iterable[str], adjectives: Collection[str], nouns: Collection[str]) -> list[str]:
    """Adjectives and nouns that go together so often that the pair is likely a name for one thing."""
    words: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    for text in texts:
        tokens = _TOKEN.findall(text)
        words.update(tokens)
        pairs.update(pair for pair in pairwise(tokens) if pair[0] in adjectives)
    total = words.total()
    return sorted(
        f"{adjective} {noun}"
        for (adjective, noun), count in pairs.items()
        if count >= max(_FEWEST, _LEAST_SHARE * words[noun])
        and count * total >= _LEAST_LIFT * words[adjective] * words[noun]
        and (noun in nouns or noun.removesuffix("s") in nouns)
    )


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("sources", nargs="+", type=Path, help="text or .jsonl files, which may be gzipped")
    texts = (text for path in command.parse_args().sources for text in read_texts(path))
    tables = load_pipeline(None).get_pipe("lemmatizer").lookups  # type: ignore[attr-defined]
    index, irregular = tables.get_table("lemma_index"), tables.get_table("lemma_exc")
    terms = find_terms(texts, set(index["adj"]), {*index["noun"], *irregular["noun"]})
    print(f"wrote {len(terms):,} terms to {write_counted_lists('terms', {'terms': terms})}")


if __name__ == "__main__":
    main()
