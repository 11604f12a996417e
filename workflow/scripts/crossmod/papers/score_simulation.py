"""Match every method's modules to the planted ones."""

import numpy as np

from crossmod.papers.patterns import GENES, TARGETS, describe_patterns
from crossmod.papers.recovery import score_calls, summarise_recovery
from crossmod.store import write_tsv


def run(inputs: list[str], outputs: list[str], *, baseline_replicates: int) -> None:
    planted = {name: np.isin(np.arange(GENES), target.rows) for name, target in TARGETS.items()}
    runs = score_calls((call for path in inputs for call in np.load(path).items()), planted)
    # The scorecard quotes this count beside the baselines' rows.
    recovery = summarise_recovery(runs).assign(baseline_replicates=baseline_replicates)
    for table, path in zip([describe_patterns(), runs, recovery], outputs, strict=True):
        write_tsv(table, path)
