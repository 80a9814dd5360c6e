"""Head changes between and within clauses."""

from compressor.parsing.conversion import words
from compressor.parsing.conversion.tree import Node, bottom_up

_SUBJECTS = ("nsubj", "nsubjpass")


def join_roots(nodes: list[Node]) -> None:
    roots = [node for node in nodes if node.head is None and node.label != "punct"]
    first = next((node for node in roots if node.is_verb), roots[0])
    others = [node for node in roots if node is not first]
    first.label = "root"
    for node in others:
        node.attach(first, "parataxis")


def raise_small_clause_subjects(nodes: list[Node]) -> None:
    """In "urged them to go" and "made it safe", the noun is the first verb's object."""
    for node in nodes:
        head, subject = node.head, node.first(*_SUBJECTS)
        if node.label != "ccomp" or not head or not subject or not head.is_verb or node.first("mark"):
            continue
        verbs = [node, *node.having("aux", "auxpass")]
        is_finite = any(verb.xpos in ("VBD", "VBZ", "VBP", "MD") for verb in verbs)
        is_reported = head.lemma in words.REPORTING and not any(verb.xpos == "TO" for verb in verbs)
        if not (is_finite or is_reported or head.first("dobj")) and head.index < subject.index:
            subject.attach(head, "dobj")
            node.label = "xcomp"


def find_inverted_speakers(nodes: list[Node]) -> None:
    """In "It is over, said the mayor", what follows the verb is its subject."""
    for node in nodes:
        if (
            node.xpos in ("VBD", "VBZ")
            and node.lemma in words.REPORTING
            and not node.first(*_SUBJECTS)
            and node.index
            and nodes[node.index - 1].word in (",", '"', "'")
            and (node.label == "parataxis" or any(c.index < node.index for c in node.having("ccomp")))
            and (speaker := node.first("dobj"))
        ):
            speaker.label = "nsubj"


def reverse_run_ons(nodes: list[Node]) -> None:
    """ClearNLP makes the first of two clauses set side by side the complement of the second."""
    for node in bottom_up(nodes):
        earlier = [child for child in node.having("ccomp") if child.index < node.index]
        if not earlier or not node.is_verb:
            continue
        if node.lemma.lower() in words.REPORTING and not any(
            child.index > node.index for child in node.having("ccomp")
        ):
            continue
        between = nodes[earlier[0].index : node.index]
        if not any(mark.word in (";", ":", ",", "--", "-") for mark in between) or earlier[0].first("mark"):
            continue
        first = earlier[0]
        first.attach(node.head, node.label)
        for child in [child for child in node.children if child.index < first.index or child in earlier]:
            child.attach(first, "parataxis" if child in earlier else None)
        node.attach(first, "parataxis")


def demote_copulas(nodes: list[Node]) -> None:
    """What "be" predicates takes its place. Labels are already universal, but for `predicate`."""
    for node in bottom_up(nodes):
        if node.lemma.lower() != "be" or not node.is_verb or node.label.startswith("aux"):
            continue
        if any(child.lower == "there" for child in node.having("expl")):
            for child in node.having("predicate"):
                child.label = "xcomp" if node.first("nsubj") else "nsubj"
        elif heir := _predicate(node):
            node.yield_to(heir, "cop")
            _mark_extraposition(heir)
    for node in nodes:
        if node.label == "predicate":
            node.label = "xcomp"


def _predicate(copula: Node) -> Node | None:
    if predicates := copula.having("predicate"):
        if len(predicates) > 1 and not copula.first("nsubj", "csubj"):
            predicates.pop().label = "nsubj"  # "What is the plan?"
        return predicates[-1]
    if any(child.index > copula.index for child in copula.having("ccomp", "xcomp")):
        return None  # "The aim is to win": a clause keeps its own subject, so "be" stays its head
    candidates = [
        child
        for child in copula.children
        if child.label in ("obl", "obj")
        or (child.label in ("advmod", "compound:prt") and child.lower in words.PREDICATE_ADVERBS)
    ]
    later = [child for child in candidates if child.index > copula.index]
    return later[0] if later else candidates[-1] if candidates else None


def _mark_extraposition(predicate: Node) -> None:
    """In "It is hard to say", the subject is the clause."""
    subject = predicate.first("nsubj")
    clause = next((c for c in predicate.having("ccomp", "xcomp") if c.index > predicate.index), None)
    if subject and clause and subject.lower == "it" and predicate.lower not in words.RAISING_ADJECTIVES:
        subject.label, clause.label = "expl", "csubj"
