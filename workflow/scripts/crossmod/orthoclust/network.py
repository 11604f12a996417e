"""Co-expression networks: the paper's by rank (Yan et al. 2014), or our refined one."""

from bisect import bisect_left
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from crossmod.coexpression.neighbors import MAX_GENES, top_neighbors
from crossmod.coexpression.parallel import thread_count
from crossmod.errors import InputError, examples, require_mode
from crossmod.expression.correlation import is_varying, unit_rows
from crossmod.expression.misuse import refuse_unprepared
from crossmod.expression.sheet import subject_codes
from crossmod.orthoclust.refined_network import supported_edges

Array = NDArray[np.float64]
Genes = NDArray[np.int64]

MIN_SAMPLES = 3
NEIGHBORS, MAX_AUTO_NEIGHBORS = 5, 25


def coexpression_network(
    expression: pd.DataFrame,
    neighbors: int | Literal["auto"] = NEIGHBORS,
    *,
    mode: str = "refined",
    subjects: pd.Series | None = None,
    threads: int | None = None,
) -> pd.DataFrame:
    """Link each gene of one species to the genes that it correlates with best.

    Args:
        expression: Genes by samples, logged and complete. Constant genes are left out.
        neighbors: In `paper` mode, the edges from each gene, or "auto" for the fewest that connect
            the network. In `refined` mode two genes must be among each other's best twice as many.
        mode: `refined` keeps only the edges that the data support; `paper` is as published.
        subjects: The individual behind each sample, by sample name, if some gave several.
        threads: One per core by default. The result does not depend on it.

    Returns:
        Each edge once, sorted: gene_a < gene_b, and as weight the sign of their correlation. A
        gene without a supported edge is listed with its nearest gene at a weight of 0.

    Raises:
        InputError: For raw counts, a transposed table, missing values or repeated ids.

    Example:
        >>> from crossmod.simulation.species import simulate_species
        >>> expression = simulate_species(["a", "b"], genes=300).expression["a"]
        >>> list(coexpression_network(expression).columns)
        ['gene_a', 'gene_b', 'weight']
    """
    if not isinstance(expression, pd.DataFrame):
        raise InputError("expression must be a data frame of genes by samples, indexed by gene id.")
    refuse_unprepared({"expression": expression})
    sheet = (
        pd.DataFrame({"subject": subjects}).reindex(expression.columns)
        if subjects is not None
        else None
    )
    codes = None if sheet is None else subject_codes(sheet)
    return build_network(expression, neighbors, mode=mode, subjects=codes, threads=threads)


def build_network(
    expression: pd.DataFrame,
    neighbors: int | Literal["auto"],
    *,
    mode: str,
    subjects: NDArray[np.intp] | None = None,
    threads: int | None,
) -> pd.DataFrame:
    """Do as `coexpression_network`, for a table whose scale and orientation are settled."""
    require_mode(mode)
    if neighbors != "auto" and not (isinstance(neighbors, int | np.integer) and neighbors >= 1):
        raise InputError(f"neighbors must be a whole number from 1, or 'auto', not {neighbors!r}.")
    count = None if neighbors == "auto" else int(neighbors)
    ids, values = _varying_genes(expression, least=(count or 1) + 1)
    if mode == "paper":
        pairs, signs = _ranked_edges(values, count, thread_count(threads))
    else:
        codes = np.arange(values.shape[1]) if subjects is None else subjects
        pairs, signs = supported_edges(values, codes, count or NEIGHBORS, thread_count(threads))
    keys, first = np.unique(pairs.min(axis=1) * len(ids) + pairs.max(axis=1), return_index=True)
    low, high = np.divmod(keys, len(ids))
    return pd.DataFrame(
        {"gene_a": ids.array[low], "gene_b": ids.array[high], "weight": signs[first]}
    )


def _ranked_edges(values: Array, count: int | None, threads: int) -> tuple[Genes, Genes]:
    """Link each gene to its `count` genes of largest |r|; ties go to the earlier row."""
    most = count or min(MAX_AUTO_NEIGHBORS, len(values) - 1)
    partners, correlations = top_neighbors(unit_rows(values), most, threads=threads)
    count = count or connecting_degree(partners)
    pairs = np.column_stack([np.arange(len(values)).repeat(count), partners[:, :count].ravel()])
    return pairs, np.where(correlations[:, :count].ravel() < 0, -1, 1)


def connecting_degree(partners: Genes) -> int:
    """Give the smallest number of each gene's ranked `partners` that connects the network.

    A tight module of n genes may need n neighbours to reach the rest, and so dense a network
    would blur the modules. Pieces that all the partners leave apart therefore stay apart: the
    answer is then the smallest number that connects each piece.
    """
    size, most = partners.shape

    def pieces(degree: int) -> int:
        edges = np.ones(size * degree), partners[:, :degree].ravel(), np.arange(size + 1) * degree
        return connected_components(csr_array(edges, shape=(size, size)), directed=False)[0]

    fewest = pieces(most)
    return 1 + bisect_left(range(1, most), True, key=lambda degree: pieces(degree) == fewest)


def _varying_genes(expression: pd.DataFrame, least: int) -> tuple[pd.Index, Array]:
    """Give the genes that vary, sorted by id so that the order of the rows does not matter."""
    ids, values = _checked(expression)
    varying = np.flatnonzero(is_varying(values))
    order = varying[np.argsort(ids.to_numpy(dtype=str)[varying], kind="stable")]
    if len(order) < least:
        raise InputError(
            f"Only {len(order)} of {len(ids)} genes vary across the samples, and at least "
            f"{least} are needed. Give more genes or ask for fewer neighbors."
        )
    return ids[order], values[order]


def _checked(expression: pd.DataFrame) -> tuple[pd.Index, NDArray[np.float64]]:
    genes, samples = expression.shape
    if samples < MIN_SAMPLES:
        raise InputError(
            f"Ranking correlations needs at least {MIN_SAMPLES} samples, and the expression table "
            f"has {samples}. Genes go in rows and samples in columns."
        )
    if genes > MAX_GENES:
        raise InputError(f"{genes:,} genes are too many: filter them to at most {MAX_GENES:,}.")
    ids = expression.index.to_flat_index().astype(str)
    if ids.hasnans:
        raise InputError(f"{ids.isna().sum()} rows have no gene id. Name or remove them.")
    if ids.has_duplicates:
        repeated = ids[ids.duplicated()].unique()
        raise InputError(
            f"Gene ids occur twice or more: {examples(repeated)}. Keep one row of each."
        )
    text = expression.columns[~expression.dtypes.map(pd.api.types.is_numeric_dtype).to_numpy(bool)]
    if len(text):
        raise InputError(
            f"Columns are not numeric: {examples(text)}. Drop them, or make them the index."
        )
    values = expression.to_numpy(dtype=np.float64, na_value=np.nan)
    incomplete = ids[~np.isfinite(values).all(axis=1)]
    if len(incomplete):
        raise InputError(
            f"Genes have missing or infinite values: {examples(incomplete)}. Remove or impute them."
        )
    return ids, values
