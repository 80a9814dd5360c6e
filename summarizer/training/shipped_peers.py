"""Rebuilds `cl08` or `mln`: `python -m summarizer.training.shipped_peers ../shared/corpora --model cl08`."""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np
from tqdm import tqdm

from compressor.compress import Compressor
from compressor.constraints import Rulebook
from compressor.language_model import LanguageModel
from compressor.learning.mln import CALIBRATION_SENTENCES, FOLDS, calibrated, kept_share, train_mln
from compressor.metrics import ORDERS, gold_length, kept_tokens, mean_of, ngram_f1
from compressor.models import SHIPPED
from compressor.models.cl08 import SignificanceModel
from compressor.models.mln import PAPER_FORMULAS, SHIPPED_FORMULAS, Formula, MarkovLogicNetwork
from compressor.parsing import load_parser
from compressor.types import Length
from summarizer.training.corpus import Item, read_corpus, usable

SIGNIFICANCE_WEIGHTS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16)

_KEEP_SHARE = (0.724 + 0.751) / 2  # the rates at which the second paper reports its two corpora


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
    written: Sequence[Item], broadcast: Sequence[Item], text: Sequence[Item], formulas: Sequence[Formula]
) -> MarkovLogicNetwork:
    """The mean of a network for each fold. Nothing is learned from the references of `text`."""
    parsed_text = [item.source.sentence for item in text]
    networks = [
        train_mln(
            [(item.source, item.references[seed % len(item.references)]) for item in (*written, *broadcast)],
            formulas=formulas,
            parsed_text=parsed_text,
            seed=seed,
            keep_share=_KEEP_SHARE,
        )
        for seed in tqdm(range(FOLDS), unit="run", disable=None)
    ]
    keys = {key for network in networks for key in network.weights}
    weights = {
        key: float(np.float32(fmean(found.weights.get(key, 0.0) for found in networks))) for key in keys
    }
    mean = replace(networks[0], weights=weights)
    # The mean has seen every training sentence, so other text carries the networks' rate over to it.
    sources = [item.source for item in usable(text)[:CALIBRATION_SENTENCES]]
    sample = [(mean.ground(source.sentence, source.salience), len(source.sentence)) for source in sources]
    mean = calibrated(mean, sample, fmean(kept_share(network, sample) for network in networks))
    return calibrated_by_length(mean, [*written, *broadcast])


def calibrated_by_length(network: MarkovLogicNetwork, items: Sequence[Item]) -> MarkovLogicNetwork:
    """One bias cuts long sentences harder than people do, so each length is set to its references' share."""
    groups = defaultdict(list)
    for item in items:
        grounding = network.ground(item.source.sentence, item.source.salience)
        for key in {key for key, _, _ in grounding.local if key.startswith("sentence-length\t")}:
            groups[key].append((grounding, item))
    weights = dict(network.weights)
    for key, group in groups.items():
        share = fmean(fmean(map(fmean, item.references)) for _, item in group)
        sample = [(found, len(item.source.sentence)) for found, item in group[:: 1 + len(group) // 200]]
        weights[key] = (
            weights.get(key, 0.0) + network.keep_bias - calibrated(network, sample, share).keep_bias
        )
    return replace(network, weights=weights)


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("corpora", type=Path, help="the folder with written/, broadcast/ and headline/")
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
        text = read_corpus(arguments.corpora / "headline/train.jsonl.gz", parser)
        formulas = PAPER_FORMULAS if arguments.paper_formulas else SHIPPED_FORMULAS
        file = train_network(written, broadcast, text, formulas).to_file()
    file.write(arguments.output or SHIPPED / f"{arguments.model}.npz")


if __name__ == "__main__":
    main()
