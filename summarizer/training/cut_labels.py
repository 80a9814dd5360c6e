"""Labelled cuts. A label file holds no text: it names a sentence by its digest, and a cut by its offsets."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from compressor.errors import InputError

FOLDER = Path(__file__).parents[2] / "labels"  # in the source tree; the wheel needs only the model
_LINE = re.compile(r"[0-9a-f]{12}(\s+\d+-\d+:[0-3])+\s*")

Labels = Mapping[str, Mapping[tuple[int, int], int]]  # the outcome, by digest and offsets


def digest(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:12]


def read_labels(path: Path) -> Labels:
    try:
        lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError as error:
        raise InputError(f"cannot read the labels in {path}: {error.strerror}") from error
    labels: dict[str, dict[tuple[int, int], int]] = {}
    for number, line in enumerate(lines, 1):
        if line.strip() and not _LINE.fullmatch(line):
            raise InputError(f"{path}, line {number}: expected a digest, and then cuts such as 4-17:0")
        for start, end, outcome in re.findall(r"(\d+)-(\d+):(\d)", line):
            labels.setdefault(line[:12], {})[int(start), int(end)] = int(outcome)
    return labels
