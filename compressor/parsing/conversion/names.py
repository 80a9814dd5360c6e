"""Names and titles. Word lists tell people from institutions, since entity recognition is slow."""

from collections.abc import Container

from compressor.parsing.conversion import words
from compressor.parsing.conversion.tree import Node, bottom_up


def flatten_names(nodes: list[Node], dictionary: Container[str]) -> None:
    """A personal or foreign name has no inner head, so its first word stands for it."""
    for last in reversed(bottom_up(nodes)):
        if not last.xpos.startswith("NNP") or last.label in ("flat", "nmod:desc"):
            continue
        run = [last]
        while run[0].index and _continues_name(nodes[run[0].index - 1], run):
            run.insert(0, nodes[run[0].index - 1])
        first, *rest = name = _flat_part(run, dictionary) or [last]
        for member in name[:-1]:
            member.attach(last)
        if rest:
            last.yield_to(first, "flat")
        for member in rest:
            member.attach(first, "flat")
            for child in list(member.children):
                child.attach(first)
        if first.index and _spelling(last) not in words.NAME_HEADS:
            _mark_title(nodes[first.index - 1], first, is_flat=bool(rest))


def _spelling(node: Node) -> str:
    return node.lower.rstrip(".")


def _continues_name(node: Node, run: list[Node]) -> bool:
    return node.label == "compound" and node.xpos.startswith("NNP") and node.head in run


def _is_acronym(node: Node) -> bool:
    return node.word.isupper() and len(_spelling(node)) > 1


def _flat_part(run: list[Node], dictionary: Container[str]) -> list[Node]:
    last, ending = run[-1], _spelling(run[-1])
    if len(run) < 2 or _is_acronym(last):
        return []
    has_given_name = _spelling(run[-2]) in words.GIVEN_NAMES
    titles = [place for place, node in enumerate(run[:-1]) if _spelling(node) in words.TITLES]
    if ending in ("jr", "sr"):
        return [*(_flat_part(run[:-1], dictionary) or run[:-1]), last]
    is_described = ending in words.TITLES or {ending, ending.removesuffix("s")} & words.NAME_HEADS
    if (
        is_described
        and not has_given_name
        and not (titles and titles[-1] == len(run) - 3 and ending in words.SURNAMES)
    ):
        return []
    if titles:
        return run[titles[-1] + 1 :]
    is_thing = last.first("det") or last.xpos == "NNPS"
    if is_thing and not has_given_name and (ending in dictionary or ending.removesuffix("s") in dictionary):
        return []
    start = len(run) - 1
    while start and not _is_acronym(run[start - 1]):
        word = _spelling(run[start - 1])
        if word in words.PLACE_OPENERS or word in words.NAME_HEADS:
            break
        start -= 1
    return run[start:]


def _mark_title(node: Node, name: Node, *, is_flat: bool) -> None:
    """The "President" of "President Ito", or the "goalkeeper" of "goalkeeper Ann Ito"."""
    is_title = _spelling(node) in words.TITLES or (is_flat and node.xpos == "NN")
    if is_title and node.head is name and node.label == "compound" and _spelling(name) not in words.TITLES:
        node.label = "nmod:desc"
        for modifier in name.having("compound", "amod"):
            if modifier.index < node.index:
                modifier.attach(node)
