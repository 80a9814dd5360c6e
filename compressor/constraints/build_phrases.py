"""Rebuilds the lists from WordNet: python -m compressor.constraints.build_phrases WORDNET_FOLDER TEXT..."""

import argparse
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from compressor.constraints.word_lists import write_counted_lists
from compressor.language_model.corpus import read_texts

_ENTRY = re.compile(r"^([a-z]+(?:_[a-z]+){1,3}) ", re.MULTILINE)
_WORD = re.compile(r"[\w'-]+|\S")
_OPENING_ADJUNCTS = ("on", "in", "at", "by", "to")  # "went on" is no phrase in "went on Monday"


def read_entries(folder: Path, kind: str) -> list[str]:
    """Those of two to four words, from one of WordNet's index files."""
    index = (folder / f"index.{kind}").read_text(encoding="utf-8")
    return [entry.replace("_", " ") for entry in _ENTRY.findall(index)]


def in_use(phrases: Collection[str], texts: Iterable[str]) -> set[str]:
    """Those that occur in lower case, which leaves out names and rare species."""
    openings = {" ".join(phrase.split()[:2]) for phrase in phrases}
    found: set[str] = set()
    for words in map(_WORD.findall, texts):
        for at in range(len(words) - 1):
            if f"{words[at]} {words[at + 1]}" in openings:
                found.update({" ".join(words[at : at + size]) for size in (2, 3, 4)})
    return found.intersection(phrases)


def find_phrases(folder: Path, texts: Iterable[str]) -> dict[str, list[str]]:
    """By word list. A noun before a noun stays in any case, so such pairs are left out."""
    nouns, verbs, adjectives, adverbs = (read_entries(folder, k) for k in ("noun", "verb", "adj", "adv"))
    modifiers = {
        line.split()[0]
        for kind in ("adj", "verb")
        for line in (folder / f"index.{kind}").read_text(encoding="utf-8").splitlines()
    }
    linked = [noun for noun in nouns if " of " in noun]
    terms = [n for n in nouns if " of " not in n and n.split()[0] in modifiers]
    candidates = {
        "terms": {*terms, *(f"{term}s" for term in terms)},
        "leaning_words": {*linked, *(v for v in verbs if v.split()[-1] not in _OPENING_ADJUNCTS)},
        "idioms": {*adjectives, *adverbs},
    }
    used = in_use(set().union(*candidates.values()), texts)
    return {name: sorted(phrases & used) for name, phrases in candidates.items()}


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("wordnet", type=Path, help="the folder with index.noun")
    command.add_argument("sources", nargs="+", type=Path, help="text or .jsonl files, which may be gzipped")
    given = command.parse_args()
    lists = find_phrases(given.wordnet, (text for path in given.sources for text in read_texts(path)))
    print(f"wrote {sum(map(len, lists.values())):,} phrases to {write_counted_lists('phrases', lists)}")


if __name__ == "__main__":
    main()
