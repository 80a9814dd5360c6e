"""Rewrite the ClearNLP trees of spaCy's English models as Universal Dependencies v2."""

from collections.abc import Container

from compressor.parsing.conversion import clauses, labels, phrases, punctuation
from compressor.parsing.conversion.tree import Node

__all__ = ["REVISION", "Node", "convert"]

# Part of the parser's signature: raise it with any change to the trees.
REVISION = 1


def convert(nodes: list[Node], common_words: Container[str]) -> None:
    """Rewrite the tree in place. `common_words` are lower-case nouns and adjectives that are not names."""
    punctuation.detach(nodes)
    clauses.join_roots(nodes)
    phrases.join_fixed_expressions(nodes)
    phrases.demote_prepositions(nodes)
    clauses.raise_small_clause_subjects(nodes)
    clauses.reverse_run_ons(nodes)
    # Before copulas move, while a modifier of the clause differs from one of its predicate noun.
    labels.relabel(nodes)
    clauses.demote_copulas(nodes)
    phrases.flatten_coordination(nodes)
    phrases.flatten_names(nodes, common_words)
    punctuation.attach(nodes)
    labels.retag(nodes)
