"""Rewrite the ClearNLP trees of spaCy's English models as Universal Dependencies v2."""

from collections.abc import Container

from compressor.parsing.conversion import clauses, labels, names, phrases, punctuation
from compressor.parsing.conversion.tree import Node

__all__ = ["REVISION", "Node", "convert"]

# Part of the parser's signature: raise it with any change to the trees.
REVISION = 2


def convert(nodes: list[Node], dictionary: Container[str]) -> None:
    """Rewrite the tree in place. `dictionary` holds English nouns and adjectives in lower case."""
    punctuation.detach(nodes)
    clauses.join_roots(nodes)
    phrases.join_fixed_expressions(nodes)
    phrases.promote_units(nodes)
    phrases.demote_prepositions(nodes)
    clauses.raise_small_clause_subjects(nodes)
    clauses.find_inverted_speakers(nodes)
    clauses.reverse_run_ons(nodes)
    # Before copulas move, while a modifier of the clause differs from one of its predicate noun.
    labels.relabel(nodes)
    clauses.demote_copulas(nodes)
    phrases.flatten_coordination(nodes)
    phrases.empty_function_words(nodes)
    names.flatten_names(nodes, dictionary)
    punctuation.attach(nodes)
    labels.retag(nodes)
