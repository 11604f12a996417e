"""The livers of female and male F2 mice (Ghazalpour et al. 2006), from the WGCNA tutorial."""

import pandas as pd

from crossmod.frames import stack
from crossmod.papers.data.rdata import read_objects

SEXES = ["female", "male"]


def tables(*, mouse_liver: str, mouse_liver_wgcna: str) -> dict[str, pd.DataFrame]:
    stored = read_objects(mouse_liver)
    matrices = {
        sex: own["data"].T.astype(float)
        for sex, own in zip(SEXES, stored["multiExpr"], strict=True)
    }
    traits = {
        sex: own["data"].astype(float).reset_index(names="sample")
        for sex, own in zip(SEXES, stored["Traits"], strict=True)
    }
    probes = pd.read_csv(mouse_liver_wgcna, dtype=str).rename(
        columns={"substanceBXH": "gene", "geneSymbol": "symbol", "LocusLinkID": "entrez"}
    )
    matrices["expression"] = pd.concat(matrices.values(), axis=1)
    return {name: own.reset_index(names="gene") for name, own in matrices.items()} | {
        "samples": stack(traits, "condition").rename(columns={"X100xfat_weight": "fat_percent"}),
        "gene_map": probes[["gene", "symbol", "entrez"]],
        "wgcna_modules": probes[["gene", "moduleColor"]],
    }
