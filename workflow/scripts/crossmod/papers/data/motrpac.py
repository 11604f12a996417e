"""RNA-seq counts of three tissues from the same rats (MoTrPAC 2024)."""

import pandas as pd

from crossmod.papers.data.rdata import read_rda


def tables(
    *, rat_gastrocnemius: str, rat_vastus_lateralis: str, rat_white_adipose: str
) -> dict[str, pd.DataFrame]:
    paths = {
        "gastrocnemius": rat_gastrocnemius,
        "vastus_lateralis": rat_vastus_lateralis,
        "white_adipose": rat_white_adipose,
    }
    counts, sheets = [], []
    for tissue, path in paths.items():
        expression_set = read_rda(path)
        matrix = expression_set.assayData["exprs"].to_pandas()
        animals = expression_set.phenoData.data.loc[matrix.columns]
        counts.append(matrix)
        sheets.append(
            pd.DataFrame(
                {
                    "sample": matrix.columns,
                    "condition": tissue,
                    "subject": animals["pid"].to_numpy(dtype=str),
                    "sex": animals["sex"].to_numpy(dtype=str),
                    "training": animals["timepoint"].to_numpy(dtype=str),
                }
            )
        )
    shared = pd.concat(counts, axis=1, join="inner")
    return {"counts": shared.reset_index(names="gene"), "samples": pd.concat(sheets)}
