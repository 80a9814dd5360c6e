"""The grammatical relations that the `cl08` and `mln` papers rely on, as found in a UD tree."""

from compressor.syntax import ROOT, Sentence

_CLAUSES = frozenset({"ccomp", "xcomp", "advcl", "acl", "parataxis", "csubj"})
_NEGATIONS = frozenset({"not", "n't", "n’t", "never", "no"})


def label(sentence: Sentence, index: int) -> str:
    """A token's UD relation, but for Stanford's `neg`, which UD folds into `advmod` and `det`."""
    token = sentence.tokens[index]
    is_negation = token.relation in ("advmod", "det") and token.text.lower() in _NEGATIONS
    return "neg" if is_negation else token.deprel


def is_verb(sentence: Sentence, index: int) -> bool:
    """UD tags a copula as an auxiliary; both papers count it as a verb."""
    return sentence.tokens[index].upos in ("VERB", "AUX")


def clause_depths(sentence: Sentence) -> list[int]:
    """For each token, the number of clauses around it. The main clause has depth 1."""
    heads_clause = [token.head == ROOT or token.relation in _CLAUSES for token in sentence.tokens]
    return [
        sum(heads_clause[member] for member in (index, *chain))
        for index, chain in enumerate(sentence.ancestors)
    ]
