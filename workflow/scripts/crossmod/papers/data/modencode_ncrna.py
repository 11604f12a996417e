"""Four classes of non-coding RNA in the modENCODE time courses (FPKM), by Ensembl's biotypes."""

import pandas as pd

from crossmod.papers.data.lookups import read_named_columns, unambiguous
from crossmod.papers.data.worm_fly_ids import read_worm_ids
from crossmod.read.matrix import read_expression

CLASSES = {
    "lincRNA": "lncRNA",
    "antisense": "lncRNA",
    "miRNA": "miRNA",
    "pre_miRNA": "miRNA",
    "snoRNA": "snoRNA",
    "tRNA": "tRNA",
}


def tables(
    *,
    worm_expression: str,
    fly_expression: str,
    worm_genes: str,
    fly_genes: str,
    worm_ids: str,
) -> dict[str, pd.DataFrame]:
    """Keep the expression tables' own ids: sequence names for worm, FBgn ids for fly."""
    known = read_worm_ids(worm_ids)
    worm = _classes(worm_genes)
    worm["gene"] = worm["gene"].map(unambiguous(known["id"], known["sequence"]))
    fly = _classes(fly_genes)
    return _expressed("worm", worm_expression, worm) | _expressed("fly", fly_expression, fly)


def _classes(path: str) -> pd.DataFrame:
    genes = read_named_columns(path).drop_duplicates("gene")
    classes = {"gene": genes["gene"], "class": genes["biotype"].map(CLASSES)}
    return pd.DataFrame(classes | {"name": genes["symbol"]}).dropna(subset="class")


def _expressed(species: str, path: str, classes: pd.DataFrame) -> dict[str, pd.DataFrame]:
    fpkm = read_expression(path)[0]
    fpkm = fpkm[fpkm.index.isin(classes["gene"]) & (fpkm > 0).any(axis=1)]
    return {
        species: fpkm.reset_index(names="gene"),
        f"{species}_classes": classes[classes["gene"].isin(fpkm.index)],
    }
