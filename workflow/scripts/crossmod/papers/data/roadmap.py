"""RPKM of human protein-coding genes in 57 epigenomes (Roadmap Epigenomics 2015)."""

import pandas as pd


def tables(*, human_expression: str) -> dict[str, pd.DataFrame]:
    # The rows end in a tab and the header does not.
    rpkm = pd.read_csv(human_expression, sep="\t", index_col=False)
    return {"human": rpkm.rename(columns={"gene_id": "gene"})}
