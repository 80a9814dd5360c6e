"""Labelled cuts, each named by its offsets in a sentence."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from compressor.compress import Source
from compressor.constraints import Rulebook
from compressor.constraints.judge.cuts import Cut, objections
from compressor.constraints.judge.features import Describer
from summarizer.training.labels import checked_lines, digest

_LINE = re.compile(r"[0-9a-f]{12}(\s+\d+-\d+:[0-3])+\s*")

Labels = Mapping[str, Mapping[tuple[int, int], int]]  # the outcome, by digest and offsets


class LabelledCut(NamedTuple):
    cut: Cut
    is_allowed: bool  # by the rules
    facts: list[str]
    outcome: int


def read_labels(path: Path) -> Labels:
    labels: dict[str, dict[tuple[int, int], int]] = {}
    for line in checked_lines(path, _LINE, "a digest, and then cuts such as 4-17:0"):
        for start, end, outcome in re.findall(r"(\d+)-(\d+):(\d)", line):
            labels.setdefault(line[:12], {})[int(start), int(end)] = int(outcome)
    return labels


def labelled_cuts(sources: Iterable[Source], labels: Labels) -> Iterator[LabelledCut]:
    """Each once. A label is passed over if its offsets are no cut's in today's parse."""
    rulebook, unseen = Rulebook(), dict(labels)
    for source in sources:
        if outcomes := unseen.pop(digest(source.sentence.text), None):
            draft, tokens = rulebook.draft(source.sentence, source.enclosures), source.sentence.tokens
            describer = Describer(draft)
            for cut, rules in objections(draft).items():
                if (outcome := outcomes.get((tokens[cut.first].start, tokens[cut.last].end))) is not None:
                    yield LabelledCut(cut, not rules, describer.facts(cut, rules), outcome)
