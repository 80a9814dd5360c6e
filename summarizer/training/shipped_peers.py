"""Rebuilds `cl08` or `mln`: `python -m summarizer.training.shipped_peers ../shared/corpora --model cl08`."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from compressor.compress import Compressor
from compressor.constraints import Rulebook
from compressor.language_model import LanguageModel
from compressor.learning.mln import calibrated, train_mln
from compressor.metrics import ORDERS, gold_length, kept_tokens, mean_of, ngram_f1
from compressor.models import SHIPPED
from compressor.models.cl08 import SignificanceModel
from compressor.models.mln import PAPER_FORMULAS, SHIPPED_FORMULAS, Formula, MarkovLogicNetwork
from compressor.models.mln.formulas import RATE_STEPS
from compressor.parsing import load_parser
from compressor.types import Length
from summarizer.training.corpus import Item, read_corpus, usable
from summarizer.training.relabelling import relabelled

SIGNIFICANCE_WEIGHTS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16)

_EPOCHS = 2
_KEEP_SHARE = 0.75  # within three points of both rates in the second paper
_RATE_EMPHASIS = 4  # on training folds, this steadies the rate across documents at no cost in F1


def tune_cl08(corpora: Sequence[Sequence[Item]]) -> dict[float, float]:
    """For each weight, the n-gram F1 at gold length, averaged over n = 1 to 4 and over the corpora."""
    language_model, rulebook = LanguageModel(), Rulebook("none")

    def quality(compressor: Compressor, item: Item) -> float | None:
        sentence, length = item.source.sentence, gold_length(item.references)
        output = kept_tokens(
            sentence, compressor.compress(item.source, Length(length, length, "tokens")).keep
        )
        references = [kept_tokens(sentence, keep) for keep in item.references]
        return mean_of(ngram_f1(output, references, n) for n in ORDERS)

    found = {}
    for weight in tqdm(map(float, SIGNIFICANCE_WEIGHTS), unit="weight", disable=None):
        compressor = Compressor(
            model=SignificanceModel(weight), language_model=language_model, rulebook=rulebook
        )
        found[weight] = fmean(
            mean_of(quality(compressor, item) for item in items) or 0.0 for items in corpora
        )
    return found


def train_network(
    human: Sequence[Item], further: Sequence[Item], formulas: Sequence[Formula]
) -> MarkovLogicNetwork:
    """The rate is set on the human-compressed sentences alone."""
    examples = [
        (item.source, item.references[at % len(item.references)])
        for at, item in enumerate((*human, *further))
    ]
    network = train_mln(examples, formulas=formulas, epochs=_EPOCHS, keep_share=_KEEP_SHARE)
    steps = {formula.name for formula in RATE_STEPS}
    weights = {
        key: weight * (_RATE_EMPHASIS if key.partition("\t")[0] in steps else 1)
        for key, weight in network.weights.items()
    }
    sample = [
        (network.ground(item.source.sentence, item.source.salience), len(item.source.sentence))
        for item in human[::2]
    ]
    return calibrated(replace(network, weights=weights), sample, _KEEP_SHARE)


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("corpora", type=Path, help="the folder with written/, broadcast/ and the others")
    command.add_argument("--model", choices=("cl08", "mln"), required=True)
    command.add_argument("--paper-formulas", action="store_true", help="train mln without the added formulas")
    command.add_argument("--output", type=Path, help="default: the shipped model's file")
    arguments = command.parse_args()
    if arguments.paper_formulas and (arguments.model != "mln" or not arguments.output):
        command.error("--paper-formulas needs --model mln and --output")
    parser = load_parser("spacy")
    written, broadcast = (
        usable(read_corpus(arguments.corpora / name / "train.jsonl", parser))
        for name in ("written", "broadcast")
    )
    if arguments.model == "cl08":
        quality = tune_cl08([written, broadcast])
        file = SignificanceModel(max(quality, key=quality.__getitem__)).to_file()
    else:
        further = relabelled(arguments.corpora / "load.jsonl.gz")
        formulas = PAPER_FORMULAS if arguments.paper_formulas else SHIPPED_FORMULAS
        file = train_network([*written, *broadcast], further, formulas).to_file()
    file.write(arguments.output or SHIPPED / f"{arguments.model}.npz")


if __name__ == "__main__":
    main()
