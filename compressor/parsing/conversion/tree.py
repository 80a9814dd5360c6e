"""A dependency tree that can be rewritten. Every operation leaves it a tree."""

from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Node:
    index: int
    word: str
    lemma: str
    upos: str
    xpos: str
    label: str
    head: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)  # in the order of the text

    @property
    def lower(self) -> str:
        return self.word.lower()

    @property
    def is_verb(self) -> bool:
        return self.xpos.startswith("VB") or self.xpos == "MD"

    @property
    def is_nominal(self) -> bool:
        return self.xpos.startswith("NN") or self.xpos in ("PRP", "CD", "DT", "WP", "WDT", "$")

    def having(self, *labels: str) -> list["Node"]:
        return [child for child in self.children if child.label in labels]

    def first(self, *labels: str) -> "Node | None":
        return next((child for child in self.children if child.label in labels), None)

    def path(self) -> list["Node"]:
        """This node, its head, and so on up to the root."""
        path = [self]
        while head := path[-1].head:
            path.append(head)
        return path

    def attach(self, head: "Node | None", label: str | None = None) -> None:
        """Move under `head`, which must not be a descendant."""
        if self.head:
            self.head.children.remove(self)
        self.head, self.label = head, label or self.label
        if head:
            insort(head.children, self, key=lambda node: node.index)

    def yield_to(self, heir: "Node", label: str, *, keep: Iterable["Node"] = ()) -> None:
        """Hand this node's place and dependents to a descendant, and depend on it as `label`."""
        heir.attach(self.head, self.label)
        kept = set(keep)
        for child in [child for child in self.children if child not in kept]:
            child.attach(heir)
        self.attach(heir, label)


def bottom_up(nodes: list[Node]) -> list[Node]:
    """The tree's nodes, each before its head. Detached punctuation is left out."""
    order = [node for node in nodes if node.head is None and node.label != "punct"]
    for node in order:
        order.extend(node.children)
    return order[::-1]


def highest(nodes: Iterable[Node]) -> Node:
    return min(nodes, key=lambda node: len(node.path()))
