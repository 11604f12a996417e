"""Worm, fly and human homologs from HomoloGene, and WormBase's best BLASTP hits in fly."""

import numpy as np
import pandas as pd

from crossmod.papers.data.lookups import read_columns, read_named_columns, unambiguous
from crossmod.papers.data.worm_fly_ids import by_entrez, fly_names, worm_names
from crossmod.read.text import read_text

TAXA = {"6239": "worm", "7227": "fly", "9606": "human"}
LEAST_E_VALUE = 1e-300  # BLAST reports the best hits as 0


def tables(
    *,
    homologene: str,
    worm_blast_hits: str,
    worm_proteins: str,
    worm_genes: str,
    fly_genes: str,
    human_ids: str,
    worm_fly_networks: str,
    worm_ids: str,
    fly_ids: str,
) -> dict[str, pd.DataFrame]:
    worm, fly = worm_names(worm_fly_networks, worm_ids), fly_names(worm_fly_networks, fly_ids)
    names = {
        "worm": by_entrez(worm_genes, worm),
        "fly": by_entrez(fly_genes, fly),
        "human": _ensembl_ids(human_ids),
    }
    groups = read_columns(homologene, ["group", "taxon", "entrez"])
    members, single = {}, {}
    for taxon, species in TAXA.items():
        own = groups[groups["taxon"] == taxon].set_index("group")["entrez"]
        members[species] = own.map(names[species]).rename(species)
        single[species] = members[species][~own.index.duplicated(keep=False)]
    return {
        "metagenes": _pairs(single["worm"], single["fly"]),
        "worm_human": _pairs(members["worm"], members["human"]),
        "fly_human": _pairs(members["fly"], members["human"]),
        "similarity": _similarity(worm_blast_hits, worm_proteins, worm, fly),
    }


def _ensembl_ids(human_ids: str) -> pd.Series:
    genes = read_named_columns(human_ids)
    return unambiguous(genes["entrez_id"], genes["ensembl_id"])


def _pairs(first: pd.Series, second: pd.Series) -> pd.DataFrame:
    return first.to_frame().join(second, how="inner").dropna().drop_duplicates()


def _similarity(blast_hits: str, proteins: str, worm: pd.Series, fly: pd.Series) -> pd.DataFrame:
    """Score two genes by -log10 of the best E-value among their proteins."""
    lines = pd.Series(read_text(blast_hits).splitlines())
    hits = lines.str.extract(r"^(?P<protein>\w+),.*?FLYBASE:(?P<hit>[^,]+),(?P<e_value>[^,]+)")
    hits = hits.dropna().merge(read_columns(proteins, ["isoform", "protein", "gene"]))
    scores = pd.DataFrame(
        {
            "worm": hits["gene"].map(worm),
            "fly": hits["hit"].map(fly),
            "score": -np.log10(hits["e_value"].astype(float).clip(lower=LEAST_E_VALUE)),
        }
    )
    return scores.groupby(["worm", "fly"], as_index=False).max()
