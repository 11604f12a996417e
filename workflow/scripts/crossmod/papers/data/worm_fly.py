"""The OrthoClust authors' signed worm and fly networks, and their orthologs."""

from pathlib import Path

import pandas as pd
import scipy.io
import scipy.sparse


def tables(*, worm_fly_networks: str) -> dict[str, pd.DataFrame]:
    networks, orthologs = read_authors_networks(worm_fly_networks)
    return {f"{name}_network": edges for name, edges in networks.items()} | {"orthologs": orthologs}


def read_authors_networks(path: str | Path) -> tuple[dict[str, pd.DataFrame], pd.DataFrame]:
    """Name genes as the authors do, since hundreds of their database ids are placeholders."""
    stored = scipy.io.loadmat(path, squeeze_me=True)
    networks = {}
    for species, variable in {"worm": "Aw_signed", "fly": "Af_signed"}.items():
        genes, edges = stored[f"{species}_id"], scipy.sparse.triu(stored[variable]).tocoo()
        networks[species] = pd.DataFrame(
            {"gene_a": genes[edges.row], "gene_b": genes[edges.col], "weight": edges.data}
        )
    worm, fly = stored["orthologs"][:, 3:].T - 1
    return networks, pd.DataFrame({"worm": stored["worm_id"][worm], "fly": stored["fly_id"][fly]})


def read_database_ids(path: str | Path, species: str) -> pd.Series:
    """Give a species' WormBase or FlyBase ids by the authors' gene names."""
    ids, names = {"worm": "worm_WBid", "fly": "fly_FBid"}[species], f"{species}_id"
    stored = scipy.io.loadmat(path, squeeze_me=True, variable_names=[ids, names])
    return pd.Series(stored[ids], index=stored[names], dtype=str)
