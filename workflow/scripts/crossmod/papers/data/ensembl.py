"""Ensembl's 2015 gene tables, as the annotables package keeps them."""

import pandas as pd

from crossmod.papers.data.rdata import read_rda


def tables(*, worm_biotypes: str, fly_biotypes: str) -> dict[str, pd.DataFrame]:
    """Give gene, entrez, symbol and biotype. A gene repeats once for each Entrez id.

    R's format is slow to read, so the data sets that need these genes share the plain tables.
    """
    return {"worm_genes": _genes(worm_biotypes), "fly_genes": _genes(fly_biotypes)}


def _genes(path: str) -> pd.DataFrame:
    genes: pd.DataFrame = read_rda(path)[["ensgene", "entrez", "symbol", "biotype"]]
    return genes.astype("string").astype("str").rename(columns={"ensgene": "gene"})
