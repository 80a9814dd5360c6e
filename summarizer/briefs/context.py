"""How each sentence of a document stands to the others, for the salience of its words."""

import numpy as np
from scipy.sparse import csr_array

_MOST_COMPARED = 100  # sentences; comparing all pairs of a very long text would take quadratic time


def means(groups: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """A row for each group."""
    sums = np.column_stack([np.bincount(groups, column) for column in rows.T])
    return sums / np.maximum(np.bincount(groups), 1)[:, None]


def describe_sentences(
    sentence_of: np.ndarray, stem_of: np.ndarray, weights: np.ndarray, words: np.ndarray
) -> np.ndarray:
    """A row for each sentence. The arguments have an entry for each word; `words` holds its features."""
    vectors = csr_array((weights, (sentence_of, stem_of)))
    norms = np.sqrt(vectors.multiply(vectors).sum(axis=1))
    vectors = csr_array(vectors.multiply(1 / np.maximum(norms, 1e-6)[:, None]))
    near = (vectors[:_MOST_COMPARED] @ vectors.T).toarray()  # [early sentence, any sentence]
    np.fill_diagonal(near, 0)
    ahead = np.triu(near)
    taken_up, beside = np.zeros(len(norms)), np.zeros(len(norms) + 1)
    taken_up[: len(near)] = ahead.sum(axis=1) / len(norms) ** 0.5
    beside[1 : len(near.diagonal(1)) + 1] = near.diagonal(1)
    sizes = np.bincount(sentence_of)
    columns = [
        taken_up,
        ahead.max(axis=0),
        beside[:-1],
        beside[1:],
        near[0],
        np.log1p(sizes.cumsum() - sizes),
    ]
    return np.column_stack([*columns, means(sentence_of, words)])
