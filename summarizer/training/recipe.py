"""The settings of training, shared by the command and the Luigi task."""

from dataclasses import dataclass, field
from typing import Any

from compressor.errors import SettingError, check_choice

NEURAL_KINDS = ("neural", "headline")
KINDS = ("joint", "seq", "mln", *NEURAL_KINDS)
LEARNERS = ("perceptron", "mira")
STEP = 0.006


def option(default: object, meaning: str) -> Any:
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How pairs are read, in training and in evaluation alike."""

    tokenized: bool = option(False, "strings are already split into tokens, at white space")
    strict: bool = option(False, "stop if any pair cannot be used")


@dataclass(frozen=True, kw_only=True)
class Recipe(Reading):
    kind: str | None = option(None, f"{', '.join(KINDS)} (default: that of --start, else joint)")
    learner: str | None = option(
        None, "perceptron or mira (default: perceptron; an mln always learns by mira)"
    )
    start: str | None = option(
        None, "a model to adapt, such as joint or neural, in place of starting from zero"
    )
    encoder: str | None = option(
        None, "for neural and headline: a name on Hugging Face, or a folder (default: roberta-base)"
    )
    epochs: int = option(10, "the most passes over the pairs")
    patience: int = option(2, "stop after this many epochs without a gain on the held-out pairs")
    heldout: str | None = option(None, "a file of pairs to hold out, in place of a share")
    heldout_share: float = option(0.1, "the share of sentences to hold out, by whole documents; 0 for none")
    step: float = option(STEP, "of the linear weights: the perceptron's step, and MIRA's greatest")
    seed: int = option(0, "decides the held-out documents and the order of the pairs")
    parser: str = option("auto", "auto, stanza or spacy")
    parser_model: str | None = option(None, "a folder that holds the parser's model")
    language_model: str | None = option(None, "an ARPA or KenLM binary file, in place of the shipped one")

    def __post_init__(self) -> None:
        check_choice("kind", self.kind or KINDS[0], KINDS)
        check_choice("learner", self.learner or LEARNERS[0], LEARNERS)
        if self.kind == "mln" and (self.learner == "perceptron" or self.start or self.step != STEP):
            raise SettingError("an mln learns from zero by MIRA; leave out --learner, --start and --step")
        for name in ("epochs", "patience"):
            if getattr(self, name) < 1:
                raise SettingError(f"{name} is {getattr(self, name)}; give 1 or more")
        if not 0 <= self.heldout_share < 1:
            raise SettingError(f"heldout_share is {self.heldout_share}; give a share from 0 to under 1")
        if not 0 < self.step < float("inf"):
            raise SettingError(f"step is {self.step}; give a number above 0")
