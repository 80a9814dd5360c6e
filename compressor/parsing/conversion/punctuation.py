"""Punctuation leaves the tree while it is rewritten, and returns to the phrase that it sets off."""

from compressor.parsing.conversion.tree import Node, bottom_up, highest

_CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"', "'": "'"}
_MARKS = frozenset(".,;:!?()[]{}\"'`-–—…")


def detach(nodes: list[Node]) -> None:
    for node in nodes:
        if _is_punctuation(node):
            node.label = "punct"
        elif node.label == "punct":
            node.label = "dep"
    marks = [node for node in nodes if node.label == "punct"]
    if len(marks) == len(nodes):
        marks.pop(0).attach(None, "root")
        nodes[0].upos = "PUNCT"
    for mark in marks:
        for child in list(mark.children):
            child.attach(mark.head)
        mark.attach(None)


def _is_punctuation(node: Node) -> bool:
    if node.word == "'" and (node.xpos == "POS" or node.label == "case") and node.head:
        node.label = "case"
        return False
    if node.xpos == "SYM" and node.first("pobj"):
        return False  # the dash of a range reads as "to"
    return _MARKS.issuperset(node.word) or (node.label == "punct" and not any(map(str.isalnum, node.word)))


def attach(nodes: list[Node]) -> None:
    root = bottom_up(nodes)[-1]
    heads = _enclosed_heads(nodes)
    following: dict[Node, Node | None] = {}
    word = None
    for node in reversed(nodes):
        following[node] = word
        word = word if node.label == "punct" else node
    opened: set[Node] = set()
    before = None
    for node in nodes:
        if node.label != "punct":
            before = node
        elif node in heads:
            node.attach(heads[node])
        elif before and (after := following[node]):
            node.attach(_phrase_set_off(before, after, opened))
        else:
            node.attach(root)


def _enclosed_heads(nodes: list[Node]) -> dict[Node, Node]:
    """Paired marks go to the head of what they enclose."""
    heads = {}
    pending: list[Node] = []
    for node in nodes:
        if node.label != "punct":
            continue
        if pending and _CLOSERS[pending[-1].word] == node.word:
            opener = pending.pop()
            if inside := [inner for inner in nodes[opener.index : node.index] if inner.label != "punct"]:
                heads[opener] = heads[node] = highest(inside)
        elif node.word in _CLOSERS:
            pending.append(node)
    return heads


def _phrase_set_off(before: Node, after: Node, opened: set[Node]) -> Node:
    """The head for a mark between two words. `opened` holds the phrases that began with a mark."""
    ending, starting = before.path(), after.path()
    while ending and starting and ending[-1] is starting[-1]:
        shared = ending.pop()
        starting.pop()
    if not (starting and starting[-1].label == "conj"):
        for phrase in reversed(ending):
            if phrase in opened and phrase.label != "conj":
                return phrase
        if ending and (shared.index > before.index or not starting):
            is_core = ending[-1].label.startswith(("nsubj", "aux", "cop", "mark", "cc", "case", "det"))
            if not is_core:
                return ending[-1]
            if not starting:
                return shared
    opened.add(starting[-1])
    return starting[-1]
