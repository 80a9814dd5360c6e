"""The settings of an evaluation, shared by the command and the Luigi task."""

from dataclasses import dataclass

from compressor.errors import SettingError, check_choice
from summarizer.training.recipe import Reading, option

LENGTHS = ("gold", "rules", "own")
RESULTS, REPORT, SENTENCES = "results.json", "results.md", "sentences.jsonl"


@dataclass(frozen=True, kw_only=True)
class Protocol(Reading):
    against: tuple[str, ...] = option((), "further models, each tested against --model")
    outputs: tuple[str, ...] = option((), "JSON Lines files of other programs' output, to score as well")
    length: str | None = option(
        None,
        "gold (the references' mean; the default), rules (--rates or --rate) or own (the model's choice)",
    )
    curves: bool = option(False, "also plot quality against rate, into the output folder")
    seed: int = option(0, "for the random baseline and the bootstrap")

    def __post_init__(self) -> None:
        check_choice("length", self.length or LENGTHS[0], LENGTHS)
        if self.seed < 0:
            raise SettingError(f"seed is {self.seed}; give 0 or more")
