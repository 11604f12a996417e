"""The one-to-one alignment of two species' networks by their IsoRank scores."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from crossmod.baselines.isorank import isorank
from crossmod.compiled import njit


class Alignment(NamedTuple):
    """Genes are numbered as in the whole study."""

    genes: NDArray[np.intp]  # all those of the two species
    pairs: NDArray[np.intp]
    scores: NDArray[np.float32]
    subgraphs: NDArray[np.int64]
    pairs_by_similarity: NDArray[np.intp]  # the match that ignores the networks


def align_species(
    genes: pd.DataFrame,
    edges: NDArray[np.integer],
    weights: NDArray[np.float64],
    similarity: pd.Series,
) -> Alignment:
    """Align the two species after which the levels of `similarity`'s index are named.

    `edges` are pairs of rows of `genes`, which has species and gene.
    """
    ids = similarity.index.to_frame()
    a, b = (np.flatnonzero(genes["species"] == name) for name in ids)
    first, second = (adjacency(edges, weights, own, len(genes)) for own in (a, b))
    ends = tuple(
        pd.Index(genes["gene"].iloc[own]).get_indexer(ids[name])
        for name, own in zip(ids, (a, b), strict=True)
    )
    prior = sparse.coo_array((similarity / similarity.sum(), ends), shape=(len(a), len(b)))
    match = greedy_match(isorank(first, second, prior))
    plain = greedy_match(prior.astype(np.float32).toarray())
    return Alignment(
        genes=np.r_[a, b],
        pairs=np.column_stack([a[match.row], b[match.col]]),
        scores=match.data,
        subgraphs=conserved_subgraphs(first, second, match),
        pairs_by_similarity=np.column_stack([a[plain.row], b[plain.col]]),
    )


def adjacency(
    edges: NDArray[np.integer], weights: NDArray[np.float64], genes: NDArray[np.integer], total: int
) -> sparse.csr_array:
    """Give the symmetric, unsigned network among `genes`, which are some of `total` nodes."""
    half = sparse.csr_array((np.abs(weights), tuple(edges.T)), shape=(total, total))
    return (half + half.T)[genes][:, genes]


def greedy_match(scores: NDArray[np.float32]) -> sparse.coo_array:
    """Keep the scores of the greedy one-to-one match."""
    partners = _greedy_partners(scores)
    rows = np.flatnonzero(partners >= 0)
    return sparse.coo_array((scores[rows, partners[rows]], (rows, partners[rows])), scores.shape)


def conserved_subgraphs(
    first: sparse.csr_array, second: sparse.csr_array, match: sparse.coo_array
) -> NDArray[np.int64]:
    """Give each aligned pair its component of the edges that both networks have.

    Components are numbered from 1 by falling size. A pair without such an edge gets 0.
    """
    shared = first[match.row][:, match.row] * second[match.col][:, match.col]
    _, components = connected_components(shared, directed=False)
    sizes = np.bincount(components)
    ranks = np.argsort(np.argsort(-sizes, kind="stable")) + 1
    return np.where(sizes > 1, ranks, 0)[components]


@njit(cache=True, nogil=True)
def _greedy_partners(scores: NDArray[np.float32]) -> NDArray[np.int64]:
    """Give each row's column, or -1, taking pairs by falling positive score, then row and column.

    Greedy matching takes every pair that are each other's best. Following best partners until two
    agree finds these in a few scans per gene, without sorting the scores.
    """
    rows, columns = scores.shape
    partners = np.full(rows, -1)
    free_rows, free_columns = np.ones(rows, np.bool_), np.ones(columns, np.bool_)
    chain = np.empty(rows + columns + 1, np.int64)  # a row, its best column, that one's best row...
    for start in range(rows):
        chain[0], length = start, int(free_rows[start])
        while length:
            last, is_row = chain[length - 1], length % 2 == 1
            best = (
                _best(scores[last], free_columns) if is_row else _best(scores[:, last], free_rows)
            )
            if best < 0:
                free_rows[last], length = False, 0
            elif length > 1 and best == chain[length - 2]:
                row, column = (last, best) if is_row else (best, last)
                partners[row] = column
                free_rows[row] = free_columns[column] = False
                length -= 2
            else:
                chain[length] = best
                length += 1
    return partners


@njit(cache=True, nogil=True)
def _best(scores: NDArray[np.float32], free: NDArray[np.bool_]) -> int:
    best, highest = -1, np.float32(0)
    for at in range(len(scores)):
        if free[at] and scores[at] > highest:
            best, highest = at, scores[at]
    return best
