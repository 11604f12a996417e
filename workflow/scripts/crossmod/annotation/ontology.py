"""Annotation along the ontology's hierarchy."""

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
    known = {name: pd.Index(own) for name, own in genes.groupby("species", sort=False)["gene"]}
    links = parent_links(parents, ids)
    used = np.zeros(len(ids), bool)
    for name, rows in annotations.items():
        used |= ids.isin(rows["term"][rows["gene"].isin(known[name])].unique())
    while (above := used @ links & ~used).any():
        used |= above

    ids, ancestors = ids[used], ancestry(links[used][:, used])
    blocks = [
        _annotation_matrix(annotations[name], own, ids, ancestors)
        if name in annotations
        else sparse.csr_array((len(own), len(ids)), dtype=np.int8)
        for name, own in known.items()
    ]
    return GeneOntology(
        sparse.vstack(blocks, format="csr"), ancestors, terms[used].reset_index(drop=True)
    )


def parent_links(parents: pd.DataFrame, terms: pd.Index) -> sparse.csr_array:
    """Give terms by terms: each term's row marks its parents."""
    return incidence(parents["term"], parents["parent"], terms, terms)


def ancestry(links: sparse.csr_array) -> sparse.csr_array:
    """Give terms by terms: each term's row marks itself and all its ancestors."""
    reach = links + sparse.eye_array(links.shape[0], dtype=bool)
    while (further := reach @ reach).nnz > reach.nnz:
        reach = further
    return reach


def _annotation_matrix(
    annotation: pd.DataFrame, genes: pd.Index, terms: pd.Index, ancestors: sparse.csr_array
) -> sparse.csr_array:
    # A product by columns becomes sorted rows in one pass; one by rows would need sorting.
    any_evidence, experimental = (
        (incidence(rows["gene"], rows["term"], genes, terms).tocsc() @ ancestors).tocsr()
        for rows in (annotation, annotation[annotation["experimental"]])
    )
    return any_evidence.astype(np.int8) + experimental
