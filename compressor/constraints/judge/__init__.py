"""Learned judges of the cuts that no rule forbids."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from compressor.constraints.draft import SHORT, Draft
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
MOST_RISK = 0.35
_MOST_AGAINST_A_RULE = 0.06  # a presumption gives way to no riskier cut
_LONG = 25  # tokens; each pair below holds at SHORT and at this, and runs evenly between
_PRICES = 8, 35  # the tokens that must be saved for each fault to be expected
_CEILINGS = MOST_RISK, 0.02
_OPENING_PRICE = 20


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
    if draft.size <= SHORT and draft.presumptions:
        safe = (cut for cut in cuts if risks()[cut] <= _MOST_AGAINST_A_RULE)
        draft.waive({cut.top for cut in safe if not is_risky(cut, risks()[cut], draft.size)})
    objecting = objections(draft, cuts)
    left = possible(draft, objecting)
    for cut in left:
        if is_risky(cut, risks()[cut], draft.size, is_opening=is_opening):
            draft.attach(NAME, cut.top)
    return {cut.top: risks()[cut] for cut in left if not objecting[cut]}


def is_risky(cut: Cut, risk: float, tokens: int, *, is_opening: bool = False) -> bool:
    """Whether a cut saves too little for its chance of a fault. A long sentence has safe cuts to spare."""
    longness = min(max((tokens - SHORT) / (_LONG - SHORT), 0), 1)
    price, ceiling = (short + longness * (long - short) for short, long in (_PRICES, _CEILINGS))
    if is_opening:  # a brief that cannot fit it has to start in mid-story
        price, ceiling = min(price, _OPENING_PRICE), MOST_RISK
    return risk > ceiling or price * fault_chance(risk) > cut.last - cut.first + 1


def fault_chance(risk: float) -> float:
    """That a reader finds a fault in a cut. It is far above a low risk; docs/judge.md has the fit."""
    return risk ** (2 / 3)
