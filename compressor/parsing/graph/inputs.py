"""What the network reads of a batch of sentences, a row for each piece."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

UNKNOWN = 0
FLAGS = ("IS_TITLE", "IS_UPPER", "LIKE_NUM", "SPACY")
_DIGIT = re.compile(r"\d")


class Inputs(NamedTuple):
    words: np.ndarray  # their numbers in the vocabulary
    vectors: np.ndarray  # spaCy's, and then the flags
    lengths: np.ndarray  # of each sentence


def spelling(word: str) -> str:
    return _DIGIT.sub("0", word.lower())


def read_inputs(docs: Sequence["Doc"], pipeline: "Language", vocabulary: Mapping[str, int]) -> Inputs:
    vectors = np.concatenate(pipeline.get_pipe("tok2vec").predict(docs))  # type: ignore[attr-defined]
    table = np.concatenate([doc.to_array(["ORTH", *FLAGS]) for doc in docs])
    forms, form_of = np.unique(table[:, 0], return_inverse=True)
    strings = pipeline.vocab.strings
    numbers = np.array([vocabulary.get(spelling(strings[form]), UNKNOWN) for form in forms.tolist()])
    return Inputs(
        numbers[form_of],
        np.hstack([vectors, table[:, 1:].astype(np.float32)]),
        np.array(list(map(len, docs))),
    )
