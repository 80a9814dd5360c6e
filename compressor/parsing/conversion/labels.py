"""ClearNLP's labels and spaCy's parts of speech, in universal terms."""

from compressor.parsing.conversion import words
from compressor.parsing.conversion.tree import Node

_RENAMED = {
    "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass", "dobj": "obj",
    "poss": "nmod:poss", "relcl": "acl:relcl", "prt": "compound:prt", "predet": "det:predet",
    "preconj": "cc:preconj", "neg": "advmod", "intj": "discourse", "meta": "dep", "oprd": "xcomp",
    "attr": "predicate", "acomp": "predicate", "ROOT": "root",
}  # fmt: skip
_UPOS_BY_LABEL = {"cop": "AUX", "aux": "AUX", "aux:pass": "AUX", "compound:prt": "ADP", "expl": "PRON"}


def relabel(nodes: list[Node]) -> None:
    labels = [_label(node, node.head) if node.head else node.label for node in nodes]
    for node, label in zip(nodes, labels, strict=True):
        node.label = label


def _label(node: Node, head: Node) -> str:
    label = node.label
    modifies_noun = head.is_nominal or (head.label in ("pobj", "dobj", "nsubj") and not head.is_verb)
    match label:
        case "agent" if node.first("case"):
            return "obl:agent"
        case "dative" if not node.first("case"):
            return "iobj"
        case "dobj" if head.lemma in words.ADDRESSING and any(
            clause.index > node.index for clause in head.having("ccomp", "xcomp")
        ):
            return "iobj"
        case "nsubj" if node.lower == "it" and head.lemma in ("seem", "appear") and head.first("ccomp"):
            return "expl"
        case "advmod" if node.lower == "at" and head.lower in (
            "least",
            "most",
            "all",
            "once",
            "last",
            "best",
        ):
            return "case"
        case "dep" if node.xpos == "POS":
            return "case"
        case "dep" if node.is_verb and node.first("nsubj", "nsubjpass"):
            return "parataxis"
        case "prep" | "agent" | "dative" | "pobj" | "pcomp":
            if node.first("mark") or (node.is_verb and node.children and not node.first("case")):
                return "acl" if modifies_noun else "advcl"
            if node.xpos in ("IN", "TO", "RP", "RB") and not node.first("case"):
                return "advmod" if node.xpos == "RB" else "nmod" if modifies_noun else "obl"
            return "nmod" if modifies_noun else "obl"
        case "npadvmod":
            is_time = words.is_time(node.word, node.lemma)
            is_measure = head.xpos.startswith(("JJ", "RB", "IN")) and node.index < head.index
            return ("nmod" if modifies_noun else "obl") + (
                ":tmod" if is_time and not is_measure else ":npmod"
            )
        case "aux" if node.xpos == "TO":
            return "mark"
        case "quantmod":
            if node.lower == "of":
                return "case"
            if node.xpos in ("CD", "$", "NNS"):
                return "compound"
            return "det" if node.xpos == "DT" else "advmod"
        case "nmod" if node.index < head.index:
            return "nummod" if node.xpos == "CD" else "amod" if node.xpos.startswith("JJ") else "compound"
        case "nummod" if node.index > head.index and head.lower in words.TIMES and len(node.word) == 4:
            return "nmod:tmod"
        case "amod" if node.xpos.startswith("NN"):
            return "compound"
        case "ccomp" | "xcomp" if head.xpos.startswith("NN"):
            return "acl"
        case "advmod" if (
            node.xpos == "IN" and node.index < head.index and head.is_verb and head.label == "advcl"
        ):
            return "mark"
        case "acl" if head.is_verb:
            return "advcl"
    return _RENAMED.get(label, label)


def retag(nodes: list[Node]) -> None:
    for node in nodes:
        if node.head is None:
            node.label = "root"
        node.upos = _upos(node)
        if node.lower in words.NEGATIONS:
            node.lemma = "not"
        elif node.lower in ("'s", "'d") and node.label == "aux" and node.head and _is_perfect(node.head):
            node.lemma = "have"


def _is_perfect(predicate: Node) -> bool:
    verbs = [*predicate.having("aux", "aux:pass", "cop")[1:], predicate]
    return verbs[0].xpos in ("VBN", "VBD")


def _upos(node: Node) -> str:
    if node.label == "punct":
        return "PUNCT"
    if node.word == "%":
        return "SYM"
    if node.label in _UPOS_BY_LABEL:
        return _UPOS_BY_LABEL[node.label]
    if node.label == "mark" and node.xpos == "IN":
        return "SCONJ"
    if node.label == "case" and node.xpos in ("IN", "TO"):
        return "ADP"
    if node.xpos == "WRB":
        return "ADV"
    if node.upos == "AUX" and node.xpos != "MD":
        return "VERB"
    return "X" if node.upos in ("", "SPACE") else node.upos
