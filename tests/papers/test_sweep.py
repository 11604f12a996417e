import numpy as np

from crossmod.baselines.diffcoex import differential_modules
from crossmod.baselines.wgcna import consensus_modules
from crossmod.papers.simulate_baselines import CUT_HEIGHTS, diffcoex_sweep, wgcna_sweep
from crossmod.simulation.conditions import Planted, simulate_conditions

POWERS = {"low": 3, "usual": 6, "usual again": 6}
PLANTED = [
    Planted(0.8, dict.fromkeys("abc", range(50))),
    Planted(0.8, dict.fromkeys("ab", range(50, 100))),
]
TABLES = simulate_conditions(dict.fromkeys("abc", 30), PLANTED, genes=300).expression
MATRICES = {name: table.to_numpy() for name, table in TABLES.items()}


def run_apart(method, conditions):
    chosen = [MATRICES[name] for name in conditions]
    return {
        f"{name}, {cut}": method(chosen, power=power, cut_height=height)
        for name, power in POWERS.items()
        for cut, height in CUT_HEIGHTS.items()
    }


def test_shared_overlaps_give_the_modules_of_separate_wgcna_runs():
    subsets = {"all": "abc", "two": "ab"}
    found = wgcna_sweep(MATRICES, POWERS, subsets=subsets)
    np.testing.assert_equal(found, {k: run_apart(consensus_modules, v) for k, v in subsets.items()})
    assert [found[subset]["usual, cut at 0.995"].max() for subset in subsets] == [1, 2]


def test_shared_trees_give_the_modules_of_separate_diffcoex_runs():
    found = diffcoex_sweep(MATRICES, POWERS)
    np.testing.assert_equal(found, run_apart(differential_modules, "abc"))
    assert any(labels.any() for labels in found.values())
