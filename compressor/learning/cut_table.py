"""Parsed sentences and their cuts as flat arrays, so that millions fit in memory."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from compressor.models.storage import ModelFile
from compressor.parsing.spelling import spaced_tokens
from compressor.syntax import Sentence

FORM, TAG, RELATION, HEAD = range(4)  # the columns of `tokens`
SENTENCE, TOP, FIRST, LAST, STANDING, OUTCOME = range(6)  # and of `cuts`
FORBIDDEN, POSSIBLE, ALLOWED = range(3)  # by the rules: never, only with another cut, and alone
UNLABELLED = -1
_KIND = "cut-table"


class Row(NamedTuple):
    sentence: Sentence
    cuts: Mapping[tuple[int, int, int], tuple[int, int]]  # the standing and the outcome of each


@dataclass(frozen=True, eq=False)
class CutTable:
    names: list[str]  # forms, tags and relations. A form has the space that comes before it
    tokens: np.ndarray  # [token, column]; all but the head are places in `names`
    lengths: np.ndarray  # [sentence]
    cuts: np.ndarray  # [cut, column], in the order of the sentences

    @classmethod
    def of(cls, rows: Iterable[Row]) -> "CutTable":
        """A sentence without a cut is left out."""
        names: dict[str, int] = {}
        tokens, lengths, cuts = [], [], []
        for number, (sentence, found) in enumerate(row for row in rows if row.cuts):
            forms = spaced_tokens([token.text for token in sentence.tokens])
            for form, token in zip(forms, sentence.tokens, strict=True):
                places = [names.setdefault(name, len(names)) for name in (form, token.xpos, token.deprel)]
                tokens.append([*places, token.head])
            lengths.append(len(sentence))
            cuts += [[number, *cut, *verdict] for cut, verdict in found.items()]
        return cls(list(names), _columns(tokens, 4), np.array(lengths, np.int32), _columns(cuts, 6))

    @classmethod
    def joined(cls, tables: Sequence["CutTable"]) -> "CutTable":
        names: dict[str, int] = {}
        tokens, cuts, earlier = [], [], 0
        for table in tables:
            places = np.array([names.setdefault(name, len(names)) for name in table.names], np.int32)
            tokens.append(np.hstack([places[table.tokens[:, :HEAD]], table.tokens[:, HEAD:]]))
            cuts.append(np.hstack([table.cuts[:, :TOP] + earlier, table.cuts[:, TOP:]]))
            earlier += len(table.lengths)
        lengths = np.concatenate([table.lengths for table in tables])
        return cls(list(names), np.concatenate(tokens), lengths, np.concatenate(cuts))

    def write(self, path: Path) -> None:
        arrays = {"tokens": self.tokens, "lengths": self.lengths, "cuts": self.cuts}
        ModelFile(_KIND, {"names": self.names}, arrays).write(path)

    @classmethod
    def read(cls, path: Path) -> "CutTable":
        file = ModelFile.read(path)
        return cls(file.header["names"], **file.arrays)


def _columns(rows: Sequence[Sequence[int]], width: int) -> np.ndarray:
    return np.array(rows, np.int32).reshape(-1, width)
