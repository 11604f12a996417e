import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from crossmod.analyses.profiles import profile_modules
from crossmod.model import Membership


def planted(genes, samples=12):
    rng = np.random.default_rng(0)
    values = np.outer(rng.normal(1, 1, genes), rng.normal(size=samples))
    values += rng.normal(5, 1, (genes, samples))
    return pd.DataFrame(values).rename(index="g{:02}".format, columns="s{}".format)


def profiles_of(modules, matrices):
    return profile_modules(Membership.of(modules.assign(confidence=1), list(matrices)), matrices)


@pytest.mark.parametrize("genes", [5, 40])
def test_the_eigengene_is_the_first_principal_component(genes):
    matrix = planted(genes)
    modules = pd.DataFrame({"species": "cat", "gene": matrix.index, "module": 1})
    eigengenes, hubs = profiles_of(modules, {"cat": matrix})
    standardised = scale(matrix.T.to_numpy())
    pca = PCA(1).fit(standardised)
    found = eigengenes["eigengene"]
    assert abs(np.corrcoef(found, pca.transform(standardised)[:, 0])[0, 1]) == pytest.approx(1)
    assert found @ standardised.mean(axis=1) > 0
    assert found.std() == pytest.approx(1)
    assert eigengenes["variance_explained"][0] == pytest.approx(pca.explained_variance_ratio_[0])
    correlations = matrix.T.corrwith(found.set_axis(matrix.columns))
    assert list(hubs["gene"]) == list(correlations.abs().sort_values(ascending=False).index)
    np.testing.assert_allclose(hubs["correlation"], correlations[hubs["gene"]])


def test_only_measured_members_of_the_condition_count():
    matrix = planted(8)
    held = ["a,ab"] * 3 + ["ab"] * 3 + ["ab,c"] * 2 + ["a"]
    modules = pd.DataFrame({"module": 1, "gene": [*matrix.index, "unmeasured"], "conditions": held})
    _, hubs = profiles_of(modules, dict.fromkeys(["a", "ab", "c"], matrix))
    assert hubs["group"].value_counts().to_dict() == {"ab": 8, "a": 3}


def test_module_zero_has_no_eigengene():
    matrix = planted(8)
    modules = pd.DataFrame({"species": "cat", "gene": matrix.index, "module": 0})
    assert all(table.empty for table in profiles_of(modules, {"cat": matrix}))
