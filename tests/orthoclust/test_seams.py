from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from crossmod import InputError, cluster_species


def cliques(count, size, bridges=(), weight=1.0):
    edges = [p for at in range(count) for p in combinations(range(at * size, (at + 1) * size), 2)]
    network = pd.DataFrame([*edges, *bridges], columns=["gene_a", "gene_b"]).astype(str)
    return network.assign(weight=weight)


def sizes(networks, orthologs, **settings):
    return list(
        cluster_species(
            networks, orthologs, mode="paper", runs=4, **{"cohesion": 0.05} | settings
        ).summary["size"]
    )


def same_ids(genes):
    return pd.DataFrame({"a": genes, "b": genes}).astype(str)


# Two cliques of 8 with e bridges have a volume of 56 + e each, and chance gives them half of that.
@pytest.mark.parametrize(("bridges", "size"), [(1, 8), (2, 16)])
def test_cliques_that_the_cost_merges_part_below_a_twentieth_of_chance(bridges, size):
    links = [(at + gene, at + gene + 8) for at in range(0, 800, 16) for gene in range(bridges)]
    networks = dict.fromkeys("ab", cliques(100, 8, links))
    assert set(sizes(networks, [], min_size=4, cohesion=0)) == {16}
    assert sizes(networks, [], min_size=4) == [size] * (1600 // size)


@pytest.mark.parametrize(("kappa", "weight"), [(3, 1), (300, 1), (3, 0.01)])
def test_one_ortholog_does_not_make_a_conserved_module_but_three_do(kappa, weight):
    networks = dict.fromkeys("ab", cliques(2, 60, weight=weight))
    orthologs = same_ids([0, 1, 2, 60])
    assert sizes(networks, orthologs, kappa=kappa, cohesion=0) == [120, 120]
    assert sizes(networks, orthologs, kappa=kappa) == [120, 60, 60]


def test_unrelated_species_do_not_weaken_a_conserved_module():
    networks = dict.fromkeys("ab", cliques(1, 60)) | dict.fromkeys("cdefghij", cliques(1, 20))
    assert sizes(networks, same_ids([0, 1, 2])) == [120, *[20] * 8]


def test_a_module_without_two_parts_of_min_size_stays_whole():
    networks = {"a": cliques(1, 130), "b": cliques(1, 100)}
    assert len(sizes(networks, same_ids([0]), min_size=90)) == 2
    assert sizes(networks, same_ids([0]), min_size=110) == [230]


def test_confidence_is_counted_within_the_parts():
    links = [(at, at + 8) for at in range(0, 800, 16)] + [(at, at + 9) for at in range(8, 780, 16)]
    result = cluster_species(dict.fromkeys("ab", cliques(100, 8, links)), [], runs=4, min_size=4)
    module, labels = result.modules["module"].to_numpy(), result.labels
    together = (labels[:, :, None] == labels[:, None, :]).mean(axis=0)
    others = (module[:, None] == module) & ~np.eye(len(module), dtype=bool)
    expected = (together * others).sum(axis=1) / others.sum(axis=1)
    np.testing.assert_allclose(result.modules["confidence"], np.where(module > 0, expected, 0))


@pytest.mark.parametrize("cohesion", [-0.1, 2, "low", np.nan])
def test_a_bad_cohesion_is_refused(cohesion):
    with pytest.raises(InputError, match="cohesion"):
        cluster_species(dict.fromkeys("ab", cliques(2, 4)), [], cohesion=cohesion)
