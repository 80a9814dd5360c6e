import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from benchmarks.parsing import read_treebank, score
from compressor.errors import InputError

FRAGMENTS = """the mayor is was n't said Mr Ann Lee and because of as well to in order so that more than $ 5
per cent there it , . " ' ’s ( ) - — ; `` '' -LRB- re-elected it. 5m İ NOT""".split()  # noqa: SIM905


def arcs(sentence):
    tokens = sentence.tokens
    return {f"{t.text}<{t.deprel}<{tokens[t.head].text if t.head >= 0 else ''}" for t in tokens}


# Invented sentences, with arcs as dependent<label<head.
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The mayor of Leeds spoke at noon.", "of<case<Leeds Leeds<nmod<mayor noon<obl<spoke .<punct<spoke"),
        ("The plan is not a success.", "success<root< is<cop<success not<advmod<success plan<nsubj<success"),
        ("The minister was in Paris.", "Paris<root< was<cop<Paris in<case<Paris"),
        ("There are three problems.", "There<expl<are problems<nsubj<are three<nummod<problems"),
        ("It is hard to find work.", "It<expl<hard find<csubj<hard to<mark<find"),
        ("They sell apples, pears and plums.", "plums<conj<apples ,<punct<pears and<cc<plums"),
        (
            "He was arrested by police.",
            "He<nsubj:pass<arrested was<aux:pass<arrested police<obl:agent<arrested",
        ),
        ("President Ann Okafor resigned.", "President<nmod:desc<Ann Okafor<flat<Ann Ann<nsubj<resigned"),
        ("The Security Council met yesterday.", "Security<compound<Council yesterday<obl:tmod<met"),
        ("The game ended because of rain.", "because<case<rain of<fixed<because rain<obl<ended"),
        ("She left after losing the vote.", "after<mark<losing losing<advcl<left"),
        ("The firm paid $5 million.", "$<obj<paid million<nummod<$ 5<compound<million"),
        ("Prices rose by 7 per cent.", "cent<obl<rose 7<nummod<cent by<case<cent"),
        ("More than 20 people died.", "More<advmod<20 than<fixed<More"),
        ("The man, who was 40, gave up.", "40<acl:relcl<man ,<punct<40 up<compound:prt<gave"),
        (
            "“We won’t go,” the city’s mayor said.",
            "go<ccomp<said n’t<advmod<go city<nmod:poss<mayor “<punct<go",
        ),
        ("The shops closed; the streets emptied.", "closed<root< emptied<parataxis<closed"),
        ("She was re-elected on a long-term plan.", "re-elected<root< She<nsubj:pass<re-elected"),
        ("In 1990,while the town slept, the mill burned.", "while<mark<slept 1990<obl<burned"),
        ("It cost 9m crowns($1m) in 1,200 days.", "crowns<obj<cost 1,200<nummod<days"),
        ("POLICE DID NOT ARREST THE MAN.", "ARREST<root< NOT<advmod<ARREST MAN<obj<ARREST"),
    ],
)
def test_trees_are_universal(parser, text, expected):
    assert set(expected.split()) <= arcs(parser.parse([text])[0])


def test_penn_tokens_are_kept_and_understood(parser):
    row = ["``", "We", "ca", "n't", "go", "-LRB-", "yet", "-RRB-", ",", "''", "she", "said", "."]
    (sentence,) = parser.parse_tokens([row])
    assert [token.text for token in sentence.tokens] == row
    assert [(token.lemma, token.upos) for token in sentence.tokens[2:4]] == [("can", "AUX"), ("not", "PART")]
    assert {"go<ccomp<said", "``<punct<go", "-LRB-<punct<yet"} <= arcs(sentence)


@settings(max_examples=150)
@given((st.text(min_size=1) | st.lists(st.sampled_from(FRAGMENTS)).map(" ".join)).filter(str.strip))
@example("...")
@example("!?" * 2000)
@example("a\x00b \ud800 \u200b\n\nİSTANBUL İS STRAßE BIG CITY")
def test_any_text_yields_a_tree(parser, check_tree, text):
    check_tree(parser.parse([text])[0], text)
    (sentence,) = parser.parse_tokens([text.split()])
    check_tree(sentence, " ".join(text.split()))
    assert [token.text for token in sentence.tokens] == text.split()


def test_blank_input_is_refused_by_position(parser):
    assert parser.parse([]) == parser.parse_tokens([]) == []
    with pytest.raises(InputError, match="sentence 2 is blank"):
        parser.parse(["Fine.", " \n"])
    with pytest.raises(InputError, match="sentence 1 has no tokens"):
        parser.parse_tokens([[]])
    with pytest.raises(InputError, match="token 2 of sentence 1 is blank"):
        parser.parse_tokens([["Fine", ""]])
    with pytest.raises(TypeError, match="list of sentences"):
        parser.parse("Fine.")


def test_accuracy_on_pud_whatever_the_batch(parser, shared):
    gold = read_treebank(shared / "corpora/treebanks/en_pud-ud-test.conllu.gz")
    rows = [[word.text for word in words] for words in gold]
    parsed = parser.parse_tokens(rows)
    scores = score(gold, parsed)
    assert scores["UAS"] >= 89
    assert scores["LAS"] >= 86
    assert [parser.parse_tokens([row])[0] for row in rows[::20]] == parsed[::20]


def test_imports_are_lazy_and_torch_stays_out(parser):
    program = """
import importlib.util, sys
from compressor.parsing import load_parser, resolve_parser
resolve_parser("auto")
assert not {"spacy", "stanza", "torch"} & set(sys.modules)
print(load_parser("spacy").signature)
assert "torch" not in sys.modules and importlib.util.find_spec("torch")
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == (parser.signature + "\n", "")
