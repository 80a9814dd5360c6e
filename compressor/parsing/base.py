"""What every parser offers, and the checks on its input."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from compressor.errors import InputError
from compressor.syntax import Sentence

Span = tuple[int, int]


class Parser(ABC):
    name: str
    signature: str  # library, model and versions; the same on every machine

    def parse(self, texts: Sequence[str]) -> list[Sentence]:
        """One tree for each text, which is taken to be one sentence."""
        _refuse_string(texts, "sentences")
        for number, text in enumerate(texts, 1):
            if not text.strip():
                raise InputError(f"sentence {number} is blank, so it cannot be parsed")
        return self._parse(texts) if texts else []

    def parse_tokens(self, rows: Sequence[Sequence[str]]) -> list[Sentence]:
        """One tree for each row, over exactly its tokens. The text is the tokens joined by spaces."""
        for number, row in enumerate(rows, 1):
            _refuse_string(row, "tokens")
            if not row:
                raise InputError(f"sentence {number} has no tokens, so it cannot be parsed")
            for position, token in enumerate(row, 1):
                if not token.strip():
                    raise InputError(f"token {position} of sentence {number} is blank")
        return self._parse_tokens(rows) if rows else []

    @abstractmethod
    def _parse(self, texts: Sequence[str]) -> list[Sentence]: ...

    @abstractmethod
    def _parse_tokens(self, rows: Sequence[Sequence[str]]) -> list[Sentence]: ...


def joined_spans(tokens: Sequence[str]) -> list[Span]:
    """Where the tokens are in `" ".join(tokens)`."""
    spans, start = [], 0
    for token in tokens:
        spans.append((start, start + len(token)))
        start += len(token) + 1
    return spans


def _refuse_string(value: Sequence[str], items: str) -> None:
    if isinstance(value, str):
        raise TypeError(f"expected a list of {items}, not the string {value[:40]!r}")
