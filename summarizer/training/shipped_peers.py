"""Rebuilds `cl08` or `mln`: `python -m summarizer.training.shipped_peers ../shared/corpora --model cl08`."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np
from tqdm import tqdm

from compressor.cache import cache_dir
from compressor.compress import Compressor
from compressor.constraints import Rulebook
from compressor.language_model import LanguageModel
from compressor.learning.mln import calibrated, train_mln
from compressor.metrics import ORDERS, gold_length, kept_tokens, mean_of, ngram_f1
from compressor.models import SHIPPED, load_model
from compressor.models.cl08 import SignificanceModel
from compressor.models.mln import (
    ENCODER_FORMULAS,
    PAPER_FORMULAS,
    SHIPPED_FORMULAS,
    Formula,
    MarkovLogicNetwork,
)
from compressor.models.mln.small_encoder import SmallEncoder
from compressor.neural import require_libraries
from compressor.parsing import load_parser
from compressor.syntax import Sentence
from compressor.types import Length
from summarizer.training.corpus import Item, read_corpus, usable
from summarizer.training.folds import fold_numbers

SIGNIFICANCE_WEIGHTS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16)

_EPOCHS, _FOLDS = 2, 3
_KEEP_SHARE = 0.76  # the most at which training folds stay within three points of the second paper's rates
_BESIDE_ENCODER = 0.25  # scales other local formulas, which at full weight cost the folds a point of F1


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
    items: Sequence[Item],
    formulas: Sequence[Formula],
    encoder: SmallEncoder | None = None,
    unseen_chances: Mapping[Sentence, np.ndarray] | None = None,
) -> MarkovLogicNetwork:
    examples = [(item.source, item.references[at % len(item.references)]) for at, item in enumerate(items)]
    network = train_mln(
        examples,
        formulas=formulas,
        epochs=_EPOCHS,
        keep_share=_KEEP_SHARE,
        encoder=encoder,
        unseen_chances=unseen_chances,
    )
    damped = {f.name for f in formulas if encoder and f.is_local and f not in ENCODER_FORMULAS}
    weights = {
        key: weight * (_BESIDE_ENCODER if key.partition("\t")[0] in damped else 1)
        for key, weight in network.weights.items()
    }
    known, sources = unseen_chances or {}, [item.source for item in items[::2]]
    sample = [
        (network.ground(s.sentence, s.salience, known.get(s.sentence)), len(s.sentence)) for s in sources
    ]
    return calibrated(replace(network, weights=weights), sample, _KEEP_SHARE)


def train_with_encoder(
    corpora: Sequence[Sequence[Item]], news: Sequence[Path], work: Path
) -> MarkovLogicNetwork:
    """The formulas' weights are learned from the chances of encoders that have not seen the sentence."""
    require_libraries()
    from summarizer.training.distilling import news_sentences, train_encoders

    items = [item for corpus in corpora for item in corpus]
    folds = [fold for corpus in corpora for fold in fold_numbers(corpus, _FOLDS)]
    encoder, by_fold = train_encoders(news_sentences(news), items, folds, work)
    sentences = [item.source.sentence for item in items]
    unseen = {found: by_fold[fold].chances(found) for found, fold in zip(sentences, folds, strict=True)}
    return train_network(items, SHIPPED_FORMULAS + ENCODER_FORMULAS, encoder, unseen)


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("corpora", type=Path, help="the folder with written/, broadcast/ and the others")
    command.add_argument("--model", choices=("cl08", "mln"), required=True)
    command.add_argument("--paper-formulas", action="store_true", help="train mln without the added formulas")
    command.add_argument("--output", type=Path, help="default: the shipped model's file")
    command.add_argument("--work", type=Path, help="where mln's stages are kept (default: in the cache)")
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
    elif arguments.paper_formulas:
        file = train_network([*written, *broadcast], PAPER_FORMULAS).to_file()
    else:
        news = [arguments.corpora / "load.jsonl.gz", arguments.corpora / "articles" / "train.jsonl"]
        work = arguments.work or cache_dir() / f"mln-{load_model('neural').signature}"
        file = train_with_encoder([written, broadcast], news, work).to_file()
    file.write(arguments.output or SHIPPED / f"{arguments.model}.npz")


if __name__ == "__main__":
    main()
