"""Annotation along the ontology's hierarchy, and the semantic similarity of its terms."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from crossmod.annotation.incidence import incidence

EXPERIMENTAL = 2  # in an annotation matrix; other evidence is 1


class GeneOntology(NamedTuple):
    annotated: sparse.csr_array  # genes by terms
    ancestors: sparse.csr_array  # terms by terms
    terms: pd.DataFrame

    @property
    def shares(self) -> NDArray[np.float64]:
        holds = self.annotated > 0
        return np.asarray(holds.sum(axis=0) / np.count_nonzero(holds.sum(axis=1)))


def propagate(
    genes: pd.DataFrame,
    annotations: Mapping[str, pd.DataFrame],
    terms: pd.DataFrame,
    parents: pd.DataFrame,
) -> GeneOntology:
    """Give each gene its terms and all their ancestors, and keep the terms that some gene has.

    `genes` has species and gene. `annotations` has gene, term and experimental, by species.
    """
    ids = pd.Index(terms["term"])
    ancestors = ancestry(parents, ids)
    blocks = [
        _annotation_matrix(annotations[name], pd.Index(own), ids, ancestors)
        if name in annotations
        else sparse.csr_array((len(own), len(ids)), dtype=np.int8)
        for name, own in genes.groupby("species", sort=False)["gene"]
    ]
    annotated = sparse.vstack(blocks, format="csr")
    used = annotated.sum(axis=0).nonzero()[0]
    kept = terms.iloc[used].reset_index(drop=True)
    return GeneOntology(annotated[:, used], ancestors[used][:, used], kept)


def ancestry(parents: pd.DataFrame, terms: pd.Index) -> sparse.csr_array:
    """Give terms by terms: each term's row marks itself and all its ancestors."""
    reach = incidence(parents["term"], parents["parent"], terms, terms)
    reach += sparse.eye_array(len(terms), dtype=bool)
    while (further := reach @ reach).nnz > reach.nnz:
        reach = further
    return reach


def _annotation_matrix(
    annotation: pd.DataFrame, genes: pd.Index, terms: pd.Index, ancestors: sparse.csr_array
) -> sparse.csr_array:
    any_evidence, experimental = (
        (incidence(rows["gene"], rows["term"], genes, terms) @ ancestors).astype(np.int8)
        for rows in (annotation, annotation[annotation["experimental"]])
    )
    return any_evidence + experimental


def term_similarity(ancestors: sparse.csr_array, shares: NDArray, terms: NDArray) -> NDArray:
    """Give Lin's (1998) similarity of `terms`, from each term's share of the annotated genes.

    It is twice the information of the most informative common ancestor over the sum of their own.
    """
    information = -np.log(shares)
    rows = ancestors[terms]
    common = np.zeros((len(terms), len(terms)))
    by_ancestor = rows.tocsc()
    used = np.unique(rows.indices)
    for ancestor in used[np.argsort(information[used])]:
        below = by_ancestor.indices[by_ancestor.indptr[ancestor] : by_ancestor.indptr[ancestor + 1]]
        common[np.ix_(below, below)] = information[ancestor]
    own = information[terms]
    return np.divide(2 * common, own[:, None] + own, out=np.eye(len(own)), where=common > 0)
