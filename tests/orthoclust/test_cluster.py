import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from crossmod import InputError, cluster_species, coexpression_network
from crossmod.simulation.species import simulate_species

NAMES = ["alpha", "beta", "gamma"]


def networks_of(simulated):
    return {name: coexpression_network(table) for name, table in simulated.expression.items()}


def planted_genes(result, simulated):
    both = result.modules.merge(simulated.truth, on=["species", "gene"], suffixes=("", "_true"))
    return both[both["module_true"] > 0]


@pytest.fixture(scope="module")
def demo():
    return simulate_species(NAMES)


@pytest.fixture(scope="module")
def networks(demo):
    return networks_of(demo)


@pytest.fixture(scope="module")
def result(demo, networks):
    return cluster_species(networks, demo.orthologs, threads=2)


def test_defaults_recover_the_planted_modules_and_their_kinds(demo, result):
    genes = planted_genes(result, demo)
    assert len(genes) == (demo.truth["module"] > 0).sum()
    assert adjusted_rand_score(genes["module_true"], genes["module"]) >= 0.9
    kinds = result.summary.set_index("module")["kind"]
    for _, module in genes.groupby("module_true"):
        assert kinds[module["module"].mode()[0]] == module["kind"].iloc[0]


def test_one_thread_gives_the_tables_of_two(demo, networks, result):
    alone = cluster_species(networks, demo.orthologs, threads=1)
    np.testing.assert_array_equal(alone.labels, result.labels)
    assert alone.labels.shape == (192, len(alone.modules))
    for table in ("modules", "summary", "runs"):
        pd.testing.assert_frame_equal(
            getattr(alone, table), getattr(result, table), check_exact=True
        )


def test_more_runs_extend_fewer_and_another_seed_gives_others(demo, networks, result):
    few = cluster_species(networks, demo.orthologs, runs=2)
    other = cluster_species(networks, demo.orthologs, runs=2, seed=1)
    np.testing.assert_array_equal(few.labels, result.labels[:2])
    assert not np.array_equal(few.labels, other.labels)


def test_without_coupling_no_module_is_conserved(demo, networks):
    summary = cluster_species(networks, demo.orthologs, kappa=0, runs=8).summary
    assert set(summary["kind"]) == {"specific"}


@pytest.mark.parametrize("species", [2, 6])
def test_other_numbers_of_species(species):
    simulated = simulate_species(list("abcdef"[:species]), genes=600)
    orthologs = simulated.orthologs[0] if species == 2 else simulated.orthologs
    genes = planted_genes(cluster_species(networks_of(simulated), orthologs, runs=8), simulated)
    assert adjusted_rand_score(genes["module_true"], genes["module"]) >= 0.9


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"runs": 0}, "runs"),
        ({"kappa": "high"}, "kappa"),
        ({"kappa": -1}, "kappa"),
        ({"resolution": np.nan}, "resolution"),
        ({"threshold": 95}, "threshold"),
        ({"min_size": 1.5}, "min_size"),
        ({"optimizer": "leiden"}, "multilevel or heat_bath"),
        ({"effort": 0}, "effort"),
        ({"sweeps": 0}, "sweeps"),
        ({"threads": 0}, "threads"),
        ({"networks": [pd.DataFrame()]}, "dict of data frames"),
        ({"networks": {"size": pd.DataFrame(), "fly": pd.DataFrame()}}, "Rename"),
        ({"orthologs": "orthologs.tsv"}, "list of data frames"),
    ],
)
def test_bad_settings_are_named(demo, networks, options, message):
    with pytest.raises(InputError, match=message):
        cluster_species(**{"networks": networks, "orthologs": demo.orthologs, **options})


def test_the_simulation_plants_modules_in_one_two_and_three_species(demo):
    planted = demo.truth[demo.truth["module"] > 0]
    spread = planted.groupby("module")["species"].transform("nunique")
    assert set(spread) == {1, 2, 3}
    assert ((spread > 1) == (planted["kind"] == "conserved")).all()
    assert len(planted) == 0.85 * len(demo.truth)
    assert (planted["module"].diff() == 0).mean() < 0.2

    module = demo.truth.query("species == 'alpha'")["module"].to_numpy()
    pairs = (module[:, None] == module) & (module > 0) & ~np.eye(len(module), dtype=bool)
    assert np.corrcoef(demo.expression["alpha"])[pairs].mean() == pytest.approx(0.7, abs=0.05)


def test_simulated_orthologs_are_mostly_true_often_one_to_one_and_incomplete(demo):
    module = demo.truth.set_index("gene")["module"]
    for table in demo.orthologs:
        a, b = (table[name] for name in table)
        assert 0.95 < (a.map(module) == b.map(module)).mean() < 1
        assert 0.3 < (~a.duplicated(keep=False) & ~b.duplicated(keep=False)).mean() < 0.9
        assert a.nunique() < 600


def test_the_simulation_follows_its_seed(demo):
    assert simulate_species(NAMES).expression["gamma"].equals(demo.expression["gamma"])
    assert not simulate_species(NAMES, seed=1).truth.equals(demo.truth)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"names": ["a", "a"]}, "different"), ({"genes": 9}, "200"), ({"background": 1}, "below 1")],
)
def test_the_simulation_refuses_bad_settings(options, message):
    with pytest.raises(InputError, match=message):
        simulate_species(**{"names": NAMES, **options})


def test_one_ortholog_joins_unrelated_modules_only_as_published(demo, networks):
    specific = demo.truth.query("kind == 'specific'").groupby("species")["gene"].first()
    stray = specific[["alpha", "beta"]].to_frame().T
    for mode in ("paper", "refined"):
        modules = cluster_species(networks, [*demo.orthologs, stray], mode=mode, runs=4).modules
        first, second = modules.set_index("gene")["module"][stray.iloc[0]]
        assert first > 0
        assert (first == second) == (mode == "paper")
