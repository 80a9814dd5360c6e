"""What the label files share. They hold no text, and name a sentence or an article by its digest."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from compressor.errors import InputError
from compressor.language_model.corpus import read_texts
from summarizer.pipeline import Document, Summarizer
from summarizer.salience import fit_idf
from summarizer.settings import Settings

FOLDER = Path(__file__).parents[2] / "labels"  # in the source tree; the wheel needs only the model
_AT_A_TIME = 50  # articles


def labelled_articles(corpora: Path) -> Iterator[Document]:
    """The articles whose sentences the labels name, parsed."""
    names = ("articles/train.jsonl", "load.jsonl.gz")
    return parsed(list(dict.fromkeys(text for name in names for text in read_texts(corpora / name))))


def parsed(texts: Sequence[str]) -> Iterator[Document]:
    summarizer, idf = Summarizer(Settings(parser="spacy")), fit_idf([])
    for first in tqdm(range(0, len(texts), _AT_A_TIME), disable=None):
        yield from summarizer.read_all(texts[first : first + _AT_A_TIME], idf)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def checked_lines(path: Path, form: re.Pattern[str], expected: str) -> Iterator[str]:
    """Those that are not blank."""
    try:
        lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError as error:
        raise InputError(f"cannot read the labels in {path}: {error.strerror}") from error
    for number, line in enumerate(lines, 1):
        if form.fullmatch(line):
            yield line
        elif line.strip():
            raise InputError(f"{path}, line {number}: expected {expected}")
