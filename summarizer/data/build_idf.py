"""Rebuilds the background idf table: python -m summarizer.data.build_idf --help"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from compressor.errors import BluepencilError, InputError
from compressor.language_model.corpus import has_rows, read_texts
from summarizer.salience import BACKGROUND_TABLE, Idf, count_documents

_ARTICLE_WORDS = 500
_MOST_FROM_ONE_SOURCE = 3000  # so that a large encyclopedia does not drown the news
_MIN_DOCUMENTS = 2


def build_background(sources: Sequence[Path]) -> Idf:
    texts = (text for path in sources for text in islice(_documents(path), _MOST_FROM_ONE_SOURCE))
    table = count_documents(dict.fromkeys(texts))
    common = {term: count for term, count in table.frequencies.items() if count >= _MIN_DOCUMENTS}
    if not common:
        raise InputError(f"no term occurs in {_MIN_DOCUMENTS} documents; give more text")
    return Idf(table.documents, common)


def _documents(path: Path) -> Iterator[str]:
    return read_texts(path) if has_rows(path) else _article_sized(read_texts(path))


def _article_sized(lines: Iterable[str]) -> Iterator[str]:
    words: list[str] = []
    for line in lines:
        words += line.split()
        if len(words) >= _ARTICLE_WORDS:
            yield " ".join(words)
            words = []
    if words:
        yield " ".join(words)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m summarizer.data.build_idf", description="Rebuild the background idf table."
    )
    parser.add_argument("sources", nargs="+", type=Path, help="text or .jsonl files, which may be gzipped")
    parser.add_argument("--output", type=Path, default=BACKGROUND_TABLE, help="default: the shipped table")
    args = parser.parse_args(argv)
    try:
        table = build_background(args.sources)
        args.output.write_bytes(table.to_bytes())
    except (BluepencilError, OSError) as error:
        parser.exit(1, f"error: {error}\n")
    print(f"wrote {table.signature}: {len(table.frequencies):,} terms from {table.documents:,} documents")


if __name__ == "__main__":
    main()
