"""Rebuilds the list of set terms: python -m compressor.constraints.build_terms TEXT..."""

import argparse
import re
import textwrap
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from pathlib import Path

from compressor.language_model.corpus import read_texts
from compressor.parsing.spacy_model import load_pipeline

SHIPPED = Path(__file__).parent / "data" / "terms.toml"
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
    listed = textwrap.fill(", ".join(term.replace(" ", "_") for term in terms), 120, break_on_hyphens=False)
    note = "# Written by build_terms.py. docs/constraints.md credits the text that it counted."
    SHIPPED.write_text(f'{note}\n\nterms = """\n{listed.replace("_", " ")}"""\n', encoding="utf-8")
    print(f"wrote {len(terms):,} terms to {SHIPPED}")


if __name__ == "__main__":
    main()
