"""The modENCODE worm and fly time courses (FPKM), for the genes of the OrthoClust paper."""

import pandas as pd

from crossmod.papers.data.worm_fly_ids import fly_names, worm_names
from crossmod.read.matrix import read_expression


def tables(
    *,
    worm_expression: str,
    fly_expression: str,
    worm_fly_networks: str,
    worm_ids: str,
    fly_ids: str,
) -> dict[str, pd.DataFrame]:
    return {
        "worm": _renamed(worm_expression, worm_names(worm_fly_networks, worm_ids)),
        "fly": _renamed(fly_expression, fly_names(worm_fly_networks, fly_ids)),
    }


def _renamed(path: str, names: pd.Series) -> pd.DataFrame:
    fpkm, _ = read_expression(path)
    known = fpkm[fpkm.index.isin(names.index)]
    return known.set_axis(known.index.map(names), axis=0).reset_index(names="gene")
