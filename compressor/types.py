"""What goes into the compression of a sentence, and what comes out."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["optimal", "relaxed", "unproven", "verbatim"]

SCORE = "score"  # the reason of a token that no constraint decided


@dataclass(frozen=True)
class Length:
    """The range, both ends included, in which the output's length should fall."""

    minimum: int
    maximum: int
    unit: Literal["words", "tokens"] = "words"


@dataclass(frozen=True)
class Salience:
    """Per token: its term's count in the document, the term's idf, and tf*idf scaled to [0, 1]."""

    tf: tuple[int, ...]
    idf: tuple[float, ...]
    tf_idf: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class TokenDecision:
    text: str
    kept: bool
    salience: float
    score: float | None  # None where the model never saw the token
    reason: str  # "score", "verbatim" or a constraint's name


@dataclass(frozen=True)
class Compression:
    """One sentence, its shortened form, and why it came out so."""

    source_text: str
    text: str
    tokens: tuple[TokenDecision, ...]
    length: Length | None  # None where no rule applied
    status: Status
    reason: str | None = None
    score: float | None = None
    gap: float | None = None
    solver: str | None = None
    solve_ms: float = 0.0
    heads: tuple[int | None, ...] = ()  # the output's tree: None for a deleted token, ROOT for the root

    @property
    def keep(self) -> tuple[bool, ...]:
        return tuple(token.kept for token in self.tokens)
