"""Head changes within phrases: fixed expressions, prepositions, amounts and coordination."""

from itertools import pairwise

from compressor.parsing.conversion import words
from compressor.parsing.conversion.tree import Node, bottom_up, highest

_FIXED_BY_OPENER: dict[str, list[tuple[tuple[str, ...], str]]] = {}
for _label, _phrases in words.FIXED.items():
    for _phrase in _phrases:
        _FIXED_BY_OPENER.setdefault(_phrase[0], []).append((_phrase, _label))


def join_fixed_expressions(nodes: list[Node]) -> None:
    for node in nodes:
        for phrase, label in _FIXED_BY_OPENER.get(node.lower, ()):
            span = nodes[node.index : node.index + len(phrase)]
            if (
                tuple(member.lower for member in span) == phrase
                and not any(member.label in ("fixed", "punct") for member in span)
                and _join_fixed(span, label)
            ):
                break


def _join_fixed(span: list[Node], label: str) -> bool:
    first, last, top = span[0], span[-1], highest(span)
    if top.head is None:
        return False
    outside = [child for member in span for child in member.children if child not in span]
    head, role = top.head, top.label
    if label == "prep":
        if last.label == "cc":
            head, role = last.head or head, "cc"
        elif not any(child.label in ("pobj", "pcomp") for child in outside) or role == "acomp":
            return False
        elif role not in ("conj", "pcomp"):
            role = "prep"
    elif label == "mark":
        if last.lower in ("order", "case"):
            clause = last.first("acl", "relcl", "ccomp")
            if clause is None or last.head is not first:
                return False
            clause.attach(head, "advcl")
            outside.remove(clause)
            head = clause
        elif last.label in ("mark", "aux") and last.head:
            head = last.head
        elif role != "mark":
            return False
        role = "mark"
    elif label == "quantmod":
        if last.label != "quantmod" or last.head is None:
            return False
        head, role = last.head, label
    elif label == "advmod" and outside:
        return False
    else:
        role = label
    if any(member in span for member in head.path()):
        return False
    first.attach(head, role)
    for member in span[1:]:
        member.attach(first, "fixed")
    for child in outside:
        child.attach(first if role == "prep" else head)
    return True


def demote_prepositions(nodes: list[Node]) -> None:
    """A preposition's object takes its place, under the preposition's own label."""
    for node in bottom_up(nodes):
        heir = node.first("pobj") or node.first("pcomp") or _inner_phrase(node)
        if heir is None or (node.is_verb and node.label not in ("prep", "agent", "pcomp", "conj")):
            continue
        is_clause = heir.is_verb and heir.label != "pobj" and not heir.first("case")
        # In "from May to June" the second phrase is the first one's sister.
        sisters = [child for child in node.having("prep") if child is not heir] if node.head else []
        node.yield_to(heir, "mark" if is_clause else "case", keep=node.having("fixed"))
        if heir.label in ("advmod", "prt", "mark"):
            heir.label = "prep"
        for sister in sisters:
            sister.attach(heir.head)


def _inner_phrase(node: Node) -> Node | None:
    """The "of town" in "out of town"."""
    if node.xpos == "IN" and node.label in ("prep", "pcomp", "conj"):
        for child in node.having("prep"):
            if any(case.index == node.index + 1 for case in child.having("case", "mark")):
                return child
    return None


def flatten_coordination(nodes: list[Node]) -> None:
    """Every conjunct depends on the first, and every conjunction on the conjunct after it."""
    for node in reversed(bottom_up(nodes)):
        if node.label == "conj" and node.head and node.head.label == "conj" and node.head.head:
            node.attach(node.head.head)
    for node in nodes:
        if node.label == "cc" and node.head and node.head.index < node.index:
            heads = [node.head, node.head.head] if node.head.label == "conj" else [node.head]
            later = [c for h in heads if h for c in h.having("conj") if c.index > node.index]
            if later:
                node.attach(min(later, key=lambda conjunct: conjunct.index))


def promote_units(nodes: list[Node]) -> None:
    """The unit heads an amount: the sign in "$5 million", and "cent" in "5 per cent"."""
    for node, following in pairwise(nodes):
        if node.xpos == "$" and following.xpos == "CD" and node.label in ("nmod", "quantmod", "compound"):
            number = node.head
            if number and number.xpos == "CD" and number.index > node.index:
                digits = [c for c in number.children if node.index < c.index < number.index]
                number.yield_to(node, "nummod", keep=digits)
        elif (node.lower, following.lower) == ("per", "cent") and node.index:
            number = nodes[node.index - 1]
            if number.xpos == "CD" and node.head is number and following.head is node:
                number.yield_to(following, "nummod", keep=number.having("quantmod", "compound"))
                node.attach(following, "compound")


def empty_function_words(nodes: list[Node]) -> None:
    """What hangs on an auxiliary, preposition or conjunction belongs to the word that it serves."""
    for node in bottom_up(nodes):
        if node.head and node.label in ("aux", "aux:pass", "cop", "case", "mark", "cc", "cc:preconj"):
            for child in [child for child in node.children if child.label not in ("fixed", "conj")]:
                child.attach(node.head)
