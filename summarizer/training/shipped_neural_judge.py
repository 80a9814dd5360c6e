"""Rebuilds and measures the neural judge: `python -m summarizer.training.shipped_neural_judge CORPORA`."""

from compressor.constraints.judge.neural import JudgeNetwork
from compressor.learning.neural_judge import odds_under, tune
from compressor.neural.types import Architecture
from summarizer.training.cut_corpus import articles, labelled_table
from summarizer.training.cut_labels import FOLDER, read_labels
from summarizer.training.judge_build import held_out_table, kept, parse_arguments, report
from summarizer.training.neural import ENCODER

_ARCHITECTURE = Architecture(encoder=ENCODER, layers=9, frozen=0)


def main() -> None:
    arguments = parse_arguments("neural", __doc__)
    first, further = (read_labels(FOLDER / f"{name}.tsv") for name in ("training", "further"))
    labels = {key: {**first.get(key, {}), **further.get(key, {})} for key in {*first, *further}}
    network = JudgeNetwork(_ARCHITECTURE)
    tune(
        network,
        kept(arguments.work / "labelled.npz", lambda: labelled_table(articles(arguments.corpora), labels)),
    )
    (file := network.to_file()).write(arguments.output)
    print(f"wrote {arguments.output} ({file.digest})")
    held_out = held_out_table(arguments.corpora, arguments.work)
    print(report(held_out, odds_under(network, held_out).cpu().numpy()))


if __name__ == "__main__":
    main()
