"""The plain data that a document's summary is made of."""

from dataclasses import dataclass

from compressor.types import Compression


@dataclass(frozen=True)
class Segment:
    """A piece of a document: a sentence, or something else, such as a heading."""

    text: str  # white space folded to single spaces
    paragraph: int
    kind: str = "sentence"  # any other kind is left verbatim, with the kind as its reason


@dataclass(frozen=True)
class BriefSentence:
    position: int  # of its source in `Summary.sentences`
    text: str
    keep: tuple[bool, ...]  # one for each token of that source


@dataclass(frozen=True)
class Brief:
    """A document's story within a budget of words."""

    text: str
    sentences: tuple[BriefSentence, ...]


@dataclass(frozen=True)
class Summary:
    """A document with every sentence shortened."""

    text: str
    sentences: tuple[Compression, ...]
    brief: Brief | None = None
