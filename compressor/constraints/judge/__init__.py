"""Learned judges of the cuts that no rule forbids."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from compressor.constraints.draft import Draft
from compressor.constraints.judge.cuts import Cut, cuts_of, objections, possible
from compressor.constraints.judge.fast import SmallNetwork
from compressor.models.storage import ModelFile
from compressor.neural import require_libraries
from compressor.syntax import Sentence

NAME = "risky-cut"
SHIPPED = {
    "fast": Path(__file__).parent / "data" / "judge.npz",
    "neural": Path(__file__).parent / "data" / "neural-judge.npz",
}
JUDGES = tuple(SHIPPED)
_LEAST_RISK, MOST_RISK = 0.06, 0.35
_SHORT, _LONG, _LONG_FACTOR = 20, 25, 0.2  # tokens, tokens, and what is left of a long sentence's limit
_AGAINST_A_RULE = 3  # a presumption gives way only to a cut so many times safer than it need be


class _Network(Protocol):
    def risks(self, sentence: Sentence, cuts: Sequence[Cut]) -> np.ndarray: ...


class _Loaded(NamedTuple):
    network: _Network
    signature: str


@dataclass(frozen=True)
class Judge:
    """One of `JUDGES`, loaded when it is first needed."""

    name: str
    encoder: str | None = None  # another place for the neural judge's encoder

    @property
    def signature(self) -> str:
        """This loads any encoder, so that a run finds it missing before any work is done."""
        return _load(self.name, self.encoder).signature

    def risks(self, sentence: Sentence, cuts: Sequence[Cut]) -> np.ndarray:
        """One sentence at a time: a batch would decide the last digits of a risk."""
        return _load(self.name, self.encoder).network.risks(sentence, cuts)


@cache
def _load(name: str, encoder: str | None) -> _Loaded:
    file = ModelFile.read(SHIPPED[name])
    if name == "fast":
        return _Loaded(SmallNetwork(file), file.digest)
    require_libraries("the neural judge", "--judge fast")
    from compressor.constraints.judge.neural import JudgeNetwork

    return _Loaded(JudgeNetwork.from_file(file, encoder), file.digest)


def rule_on(draft: Draft, judge: Judge, *, is_opening: bool = False) -> dict[int, float]:
    """Waives presumptions against the safest cuts, and forbids the risky ones.

    Gives the expected harm of each cut that the rules then allow alone, by its top.
    """
    cuts = cuts_of(draft)

    @cache  # a sentence that the rules leave whole is never read
    def risks() -> dict[Cut, float]:
        return dict(zip(cuts, judge.risks(draft.sentence, cuts).tolist(), strict=True))

    # A longer sentence has enough cuts without these, which go wrong more often.
    if draft.size <= _SHORT and draft.presumptions:
        draft.waive({c.top for c in cuts if not is_risky(c, _AGAINST_A_RULE * risks()[c], draft.size)})
    # An opening counts as short: a brief that cannot fit it has to start in mid-story.
    tokens = min(draft.size, _SHORT) if is_opening else draft.size
    objecting = objections(draft, cuts)
    left = possible(draft, objecting)
    for cut in left:
        if is_risky(cut, risks()[cut], tokens):
            draft.attach(NAME, cut.top)
    return {cut.top: risks()[cut] for cut in left if not objecting[cut]}


def is_risky(cut: Cut, risk: float, tokens: int) -> bool:
    """A cut may risk about the share that it saves, and far less in a long sentence, which has safe ones."""
    share = (cut.last - cut.first + 1) / tokens
    longness = min(max((tokens - _SHORT) / (_LONG - _SHORT), 0), 1)
    return risk > min(_LEAST_RISK + share, MOST_RISK) * (1 - longness * (1 - _LONG_FACTOR))
