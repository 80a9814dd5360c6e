"""Rebuilds and measures the fast judge: `python -m summarizer.training.shipped_judge CORPORA`."""

from compressor.constraints.judge import SHIPPED
from compressor.constraints.judge.neural import JudgeNetwork
from compressor.learning.cut_table import CutTable
from compressor.learning.fast_judge import Learner, distil, traits_of
from compressor.learning.neural_judge import odds_under
from compressor.learning.rewording import reworded
from compressor.models.storage import ModelFile
from summarizer.training.cut_corpus import articles, other_texts, sharded_table, unlabelled_table
from summarizer.training.cut_labels import FOLDER, read_labels
from summarizer.training.judge_build import held_out_table, kept, parse_arguments, report

_REWORDINGS = 20  # of each sentence of the articles


def main() -> None:
    arguments = parse_arguments("fast", __doc__)
    corpora, work, unseen = arguments.corpora, arguments.work, read_labels(FOLDER / "held_out.tsv")
    teacher = JudgeNetwork.from_file(ModelFile.read(SHIPPED["neural"]))
    news = kept(work / "news.npz", lambda: unlabelled_table(articles(corpora), unseen))
    other = sharded_table(other_texts(corpora), unseen, work / "other")
    table = CutTable.joined([news, other, reworded(news, _REWORDINGS, teacher.architecture.encoder)])
    learner = Learner(traits_of(table))
    learner.start_from(teacher.encoder)
    distil(learner, table, odds_under(teacher, table))
    (file := learner.to_file()).write(arguments.output)
    print(f"wrote {arguments.output} ({file.digest})")
    held_out = held_out_table(corpora, work)
    print(report(held_out, learner.odds_of(held_out).cpu().numpy()))


if __name__ == "__main__":
    main()
