"""The feature templates of the trained models.

A template joins attributes into one indicator feature for each combination of their values.
`a.xpos` is an attribute of the first token, `b.xpos-1` one of the token before the second, and a bare
name such as `kin` one of the pair (in a trigram, of both pairs). In an arc, `a` is the head.
Bigram features are part of a trigram's score.
"""

from typing import NamedTuple


class Templates(NamedTuple):
    token: tuple[str, ...]
    bigram: tuple[str, ...]
    trigram: tuple[str, ...]
    arc: tuple[str, ...]


def _split(text: str) -> tuple[str, ...]:
    return tuple(template.strip() for template in text.split(";"))


_WORD_PENALTY = ("",)

_INFORMATIVENESS = _split("""
    a.xpos; a.xpos-1 a.xpos; a.xpos a.xpos+1; a.xpos-1 a.xpos a.xpos+1; a.xpos-2 a.xpos-1 a.xpos;
    a.xpos a.xpos+1 a.xpos+2; a.head_xpos a.deprel; a.verb-1; a.verb+1; a.negation; a.bracketed;
    a.capitals a.deprel; a.word; a.lemma a.deprel; a.word-1 a.word; a.word a.word+1; a.word-1 a.xpos;
    a.xpos a.word+1; a.deprel; a.deprel a.xpos a.side; a.deprel a.case; a.deprel a.head_deprel;
    a.deprel a.head_lemma; a.deprel a.case a.head_lemma; a.deprel a.head_case a.head_deprel;
    a.deprel a.dependents; a.deprel a.size; a.deprel a.opener; a.deprel a.edge; a.deprel a.rank;
    a.depth; a.depth a.deprel; a.clause; a.branch; a.branch a.branch_size; a.branch a.root_lemma;
    a.phrase; a.phrase a.phrase_size; a.phrase a.deprel; a.place; a.first a.upos; a.last a.upos;
    a.stretch; a.stretch_opener; a.stretch a.closed; a.tf a.upos; a.idf a.upos; a.tf_idf; a.tf a.deprel
""")

_GAPS = _split("""
    distance; cut; cut_top; a.xpos b.xpos adjacent; a.upos b.upos cut; a.deprel b.deprel adjacent;
    a.closed b.upos adjacent; a.upos b.closed adjacent; a.word adjacent; b.word adjacent;
    a.closed+1 b.closed-1 adjacent; a.upos a.closed+1 adjacent; b.closed-1 b.upos adjacent;
    a.upos b.upos kin; a.closed+1 cut_top; b.deprel cut_top; a.deprel cut_top
""")

_FLUENCY = _split("a.xpos b.xpos c.xpos; a.deprel b.deprel c.deprel")
_FIDELITY = _split("b.upos adjacent")

_ARCS = _split("""
    kin; b.deprel kin; b.deprel via; a.xpos b.xpos kin; a.upos b.upos distance; a.deprel b.deprel kin;
    b.case b.deprel kin; a.upos b.case distance; a.lemma b.case b.deprel kin; b.head_lemma b.deprel kin;
    b.dependents b.upos kin
""")

JOINT = Templates(_WORD_PENALTY + _INFORMATIVENESS, _GAPS, _FLUENCY + _FIDELITY, _ARCS)
SEQUENCE = JOINT._replace(arc=())
