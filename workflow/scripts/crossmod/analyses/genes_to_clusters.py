"""The modules in the format of the OrthoClust authors' program."""

from pathlib import Path
from typing import Any

import pandas as pd

from crossmod.analyses.declaration import Analysis
from crossmod.analyses.inputs import Inputs

ANALYSIS = Analysis(
    "Exports", when=lambda study: study.asks("genes_to_clusters"), files=["genes_to_clusters.out"]
)


def run(inputs: Inputs) -> dict[str, Any]:
    write_genes_to_clusters(inputs.table("modules"), inputs.folder / ANALYSIS.files[0])
    return {}


def write_genes_to_clusters(modules: pd.DataFrame, path: str | Path) -> None:
    """Write species (numbered from 1), gene and module, without a header."""
    rows = modules[["species", "gene", "module"]].assign(
        species=modules["species"].factorize()[0] + 1
    )
    if rows["gene"].str.isdigit().all():
        rows = rows.sort_values(["species", "gene"], key=lambda column: column.astype(int))
    rows.to_csv(path, sep="\t", header=False, index=False)
