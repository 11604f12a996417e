"""`kappa: auto`: the weakest coupling that predicts hidden orthologs about as well as any."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.orthoclust.conservation import held_out_agreement
from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.kinds import LEVEL

# The curve ends in a plateau, on which the very highest point is a matter of noise.
SHARE_OF_BEST = 0.9


def score_kappas(
    graph: Graph, kappas: Sequence[float], held_out: Iterable[NDArray[np.int32]], seed: int
) -> pd.DataFrame:
    """Give kappa, agreement, chance, p_value and chosen, from each kappa's held-out runs.

    Without any agreement beyond chance the weakest coupling is chosen. That is never 0 if there is
    a choice, as uncoupled species share no label.
    """
    overall = [held_out_agreement(graph, labels, seed).overall() for labels in held_out]
    scores = pd.DataFrame(overall, columns=["agreement", "chance", "p_value"])
    scores.insert(0, "kappa", np.array(kappas, float))
    gain = (scores["agreement"] - scores["chance"]).where(scores["p_value"] <= LEVEL, 0)
    good = scores["kappa"][(gain >= SHARE_OF_BEST * gain.max()) & (scores["kappa"] > 0)]
    return scores.assign(chosen=scores["kappa"] == (good.min() if len(good) else 0))
