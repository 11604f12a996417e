"""GO annotation (WormBase, FlyBase) and regulators (TFLink) of the OrthoClust authors' genes."""

import pandas as pd

from crossmod.papers.data.worm_fly_ids import by_entrez, fly_names, worm_names
from crossmod.read.gmt import read_gmt
from crossmod.read.go import parse_gaf
from crossmod.read.text import read_bytes


def tables(
    *,
    worm_go: str,
    fly_go: str,
    worm_regulators: str,
    fly_regulators: str,
    worm_genes: str,
    worm_fly_networks: str,
    worm_ids: str,
    fly_ids: str,
) -> dict[str, pd.DataFrame]:
    worm, fly = worm_names(worm_fly_networks, worm_ids), fly_names(worm_fly_networks, fly_ids)
    return {
        "worm_go": _terms(worm_go, worm),
        "fly_go": _terms(fly_go, fly),
        "worm_regulators": _targets(worm_regulators, by_entrez(worm_genes, worm)),
        "fly_regulators": _targets(fly_regulators, fly),
    }


def _terms(path: str, names: pd.Series) -> pd.DataFrame:
    annotation = parse_gaf(read_bytes(path), path)
    genes, symbols = annotation["gene"].map(names), annotation["symbol"]
    # Ids newer than the id table are found by their symbol.
    genes = genes.fillna(symbols.where(symbols.isin(names) & ~symbols.isin(genes)))
    return annotation.assign(gene=genes)[["gene", "term", "evidence"]].dropna().drop_duplicates()


def _targets(path: str, names: pd.Series) -> pd.DataFrame:
    sets = read_gmt(path)
    edges = pd.DataFrame({"regulator": sets["term"], "target": sets["gene"].map(names)})
    return edges.dropna().drop_duplicates()
