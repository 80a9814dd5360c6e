from itertools import islice

import numpy as np

from compressor.constraints.judge import SHIPPED, Judge
from compressor.constraints.judge.cuts import Cut
from compressor.constraints.judge.neural import JudgeNetwork
from compressor.language_model.corpus import read_texts
from compressor.learning.cut_table import ALLOWED, FORM, LAST, OUTCOME, SENTENCE, STANDING, TOP
from compressor.learning.neural_judge import odds_under
from compressor.models.storage import ModelFile
from summarizer.training.cut_corpus import labelled_table
from summarizer.training.cut_labels import FOLDER, read_labels
from summarizer.training.judge_build import report


def test_both_suit_todays_parses_and_the_neural_one_is_the_better(shared, parser):
    texts = islice(read_texts(shared / "corpora/articles/train.jsonl"), 26)
    table = labelled_table(texts, read_labels(FOLDER / "held_out.tsv"))
    forms = np.split(table.tokens[:, FORM], table.lengths.cumsum()[:-1])
    sentences = parser.parse_tokens([[table.names[form].strip() for form in row] for row in forms])
    is_harmful = table.cuts[:, OUTCOME] > 0

    def contrast(name):
        found = []
        for number, sentence in enumerate(sentences):
            cuts = table.cuts[table.cuts[:, SENTENCE] == number, TOP : LAST + 1].tolist()
            found += Judge(name).risks(sentence, [Cut(*cut) for cut in cuts]).tolist()
        return np.array(found)[is_harmful].mean() / np.array(found)[~is_harmful].mean()

    assert contrast("neural") > contrast("fast") > 3
    odds = odds_under(JudgeNetwork.from_file(ModelFile.read(SHIPPED["neural"])), table).cpu().numpy()
    assert f"| allowed by the rules | {(table.cuts[:, STANDING] == ALLOWED).sum()} |" in report(table, odds)
