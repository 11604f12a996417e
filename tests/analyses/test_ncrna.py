import numpy as np
import pandas as pd
import pytest
from scipy.stats import hypergeom
from statsmodels.stats.multitest import multipletests

from crossmod.analyses import ncrna
from crossmod.simulation.annotation import simulate_ncrnas
from crossmod.simulation.species import simulate_species


@pytest.fixture(scope="module")
def case():
    simulated = simulate_species(["a", "b"], genes=300)
    coding = simulated.expression["a"]
    modules = simulated.truth.set_index("gene")["module"][coding.index]
    ncrnas, planted = simulate_ncrnas(coding, modules, np.random.default_rng(0), count=40)
    return ncrnas, coding, modules, planted


def test_mapping_equals_a_dense_computation(case, monkeypatch):
    ncrnas, coding, modules, _ = case
    monkeypatch.setattr(ncrna, "BLOCK", 2000)
    rng = np.random.default_rng(3)

    def correlations(rows):
        return np.corrcoef(rows, coding)[: len(rows), len(rows) :].round(4)

    null = np.ravel([correlations(rng.permuted(ncrnas.to_numpy(), axis=1)) for _ in range(10)])
    expected = {}
    for gene, row in zip(ncrnas.index, correlations(ncrnas), strict=True):
        p_values = [(1 + (null >= r).sum()) / (1 + null.size) for r in row]
        near = modules[multipletests(p_values, 0.05, "fdr_bh")[0]]
        for module, overlap in near[near > 0].value_counts().items():
            p_value = hypergeom.sf(overlap - 1, 300, (modules == module).sum(), len(near))
            if p_value < 0.01:
                expected[gene, module] = p_value
    found = ncrna.map_ncrnas(ncrnas, coding, modules, seed=3).set_index(["gene", "module"])
    assert len(expected) > 20
    assert found["p_value"].dropna().to_dict() == pytest.approx(expected, rel=1e-6, abs=0)


def test_planted_ncrnas_are_found_and_the_others_listed(case):
    ncrnas, coding, modules, planted = case
    found = ncrna.map_ncrnas(ncrnas, coding, modules, seed=0).drop_duplicates("gene")
    assert (found["module"].to_numpy() == planted["planted_module"]).mean() > 0.9


def test_nothing_maps_without_variation_or_modules(case):
    ncrnas, coding, modules, planted = case
    for rows, labels in [(ncrnas * 0, modules), (ncrnas, modules * 0)]:
        found = ncrna.map_ncrnas(rows, coding, labels, seed=0)
        assert found["module"].tolist() == [0] * 40
        assert ncrna.class_enrichment(found.merge(planted)).empty


def test_class_enrichment_counts_each_mapped_ncrna_once():
    mapping = pd.DataFrame(
        {"gene": [*"abccdef"], "class": [*"xxxxyyy"], "module": [1, 1, 1, 2, 2, 2, 0]}
    )
    p_values = ncrna.class_enrichment(mapping)["p_value"]
    assert p_values.tolist() == pytest.approx([1 / 10, 1, 1, 3 / 10])
