import gzip
import json
import math
import re
import subprocess
import sys
from pathlib import Path

import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from compressor.errors import ModelError
from compressor.syntax import ROOT, Sentence, Token
from summarizer.data.build_idf import main
from summarizer.salience import Idf, count_documents, fit_idf, sentence_salience, terms

TEXTS = ["The ferry sank. The ferry was old.", "The mayor didn't resign.", "A ferry strike ended.", "..."]


def sentence(text):
    runs = re.finditer(r"\S+", text)
    return Sentence(text, tuple(Token(run[0], *run.span(), run[0], "X", "XX", ROOT, "dep") for run in runs))


def test_a_text_and_its_tokens_have_the_same_terms():
    tokens = ["The", "U.S.", "ca", "n’t", "pay", "Zoë", "'s", "$", "1,200.50", "well", "-", "known", "fee"]
    whole = terms("The U.S. can’t pay Zoë's $1,200.50 well-known fee.")
    assert whole == [term for token in tokens for term in terms(token)]
    assert whole[:4] == ["the", "u.s.", "ca", "n't"]


def test_weights_are_scikit_learns_less_one():
    reference = TfidfVectorizer(analyzer=terms).fit(TEXTS * 300)
    table = count_documents(iter(TEXTS * 300))
    assert [table.weight(term) + 1 for term in reference.get_feature_names_out()] == pytest.approx(
        reference.idf_
    )


def test_the_run_is_pooled_with_the_background():
    background, blended = fit_idf([]), fit_idf(["Zxqv zxqv ferry."] * 50)
    assert blended.documents == background.documents + 50
    assert blended.frequencies["ferry"] == background.frequencies["ferry"] + 50
    assert blended.weight("zxqv") < background.weight("zxqv")
    assert background.weight("the") < 0.05 < background.weight("said") < background.weight("ferry")


def test_texts_without_a_word_still_count_as_documents():
    assert count_documents(["", "?!"]) == Idf(2, {})


def test_one_string_is_not_taken_for_many_texts():
    with pytest.raises(TypeError, match="list of texts"):
        fit_idf("One article.")


def test_counts_span_the_document_and_scores_are_scaled_to_its_top_term():
    idf = Idf(9, {"the": 9, "ferry": 1, "sank": 4, "car": 4})
    first, second = sentence_salience([sentence("The ferry sank ."), sentence("the car-Ferry")], idf)
    assert (first.tf, second.tf) == ((2, 2, 1, 0), (2, 2))
    assert first.idf == pytest.approx((0, math.log(5), math.log(2), 0))
    assert first.tf_idf == pytest.approx((0, 1, math.log(2) / ((1 + math.log(2)) * math.log(5)), 0))
    assert second.tf_idf == (0, 1)


def test_a_document_without_terms_scores_nothing():
    assert sentence_salience([], fit_idf([])) == []
    assert sentence_salience([sentence("* *")], fit_idf([]))[0].tf_idf == (0, 0)


def test_the_table_survives_storage_and_ignores_the_order_of_texts():
    idf = fit_idf(TEXTS)
    restored = Idf.from_bytes(idf.to_bytes())
    assert restored == idf
    assert restored.signature == fit_idf(reversed(TEXTS)).signature != fit_idf([]).signature


def test_format_1_stays_readable():
    stored = gzip.compress(b'{"documents":3,"format":1,"frequencies":{"ferry":1}}', mtime=0)
    assert Idf.from_bytes(stored).weight("ferry") == math.log(2)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "damaged"),
        (b"text", "damaged"),
        (Idf(1, {"a": 1}).to_bytes()[:-9], "damaged"),
        (gzip.compress(b'{"format":1}', mtime=0), "damaged"),
        (gzip.compress(b'{"format":2}', mtime=0), "format 2.*upgrade"),
    ],
)
def test_an_unusable_table_is_refused(data, message):
    with pytest.raises(ModelError, match=message):
        Idf.from_bytes(data)


def test_the_background_alone_does_not_import_scikit_learn():
    code = (
        "import sys; from summarizer.salience import *; "
        "sentence_salience([], fit_idf([])); print('sklearn' in sys.modules)"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True) == "False\n"


def test_the_build_command_drops_repeated_articles_and_terms_seen_once(tmp_path):
    source, output = tmp_path / "news.jsonl", tmp_path / "idf.json.gz"
    source.write_text("\n".join(json.dumps({"text": text}) for text in TEXTS * 2))
    main([str(source), "--output", str(output)])
    assert Idf.from_bytes(output.read_bytes()) == Idf(4, {"the": 2, "ferry": 2})
