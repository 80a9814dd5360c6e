"""Finds which tokens a reference compression keeps, and the tree that it leaves."""

from collections.abc import Sequence

from compressor.syntax import ROOT, Sentence


def align(tokens: Sequence[str], reference: Sequence[str]) -> tuple[bool, ...] | None:
    """The way to get the reference with the fewest cuts, or None if deleting cannot give it."""
    best: dict[int, tuple[int, tuple[int, ...]]] = {-1: (0, ())}
    for word in reference:
        best = {
            index: min((cuts + (index > last + 1), (*path, index)) for last, (cuts, path) in earlier)
            for index, token in enumerate(tokens)
            if token == word and (earlier := [entry for entry in best.items() if entry[0] < index])
        }
    if not best or not reference:
        return None
    _, path = min((cuts + (last < len(tokens) - 1), path) for last, (cuts, path) in best.items())
    return tuple(index in path for index in range(len(tokens)))


def remaining_tree(sentence: Sentence, keep: Sequence[bool]) -> tuple[int | None, ...]:
    """Each kept token hangs from its nearest kept ancestor. Of those with none, the largest is the root."""
    heads = {
        index: next((ancestor for ancestor in sentence.ancestors[index] if keep[ancestor]), ROOT)
        for index, kept in enumerate(keep)
        if kept
    }
    orphans = [index for index, head in heads.items() if head == ROOT]
    root = max(orphans, key=lambda index: sum(keep[member] for member in sentence.subtrees[index]))
    heads.update({index: root for index in orphans if index != root})
    return tuple(heads.get(index) for index in range(len(keep)))
