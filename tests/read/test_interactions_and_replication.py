import numpy as np
import pandas as pd
import pytest

from crossmod.analyses.interactions import load_interactions
from crossmod.errors import InputError
from crossmod.model import Findings
from crossmod.read.other_data import load_cohort
from small_studies import genome_of

HUMAN = [f"H{at}" for at in range(20)]


def written(folder, name, table):
    pd.DataFrame(table).to_csv(folder / name, sep="\t", index=False)
    return str(folder / name)


@pytest.fixture
def gene_map(tmp_path):
    """Ids r0 and r20 are probes of one gene."""
    ids = [f"r{at}" for at in range(21)]
    table = {"id": ids, "symbol": [f"rat{at % 20}" for at in range(21)], "human": [*HUMAN, "H0"]}
    return genome_of(ids, written(tmp_path, "map.tsv", table))


@pytest.fixture
def dataset(tmp_path):
    """Eight donors in two unlike regions. Probes q0 and q20 are one gene; q20 varies more."""
    values = np.random.default_rng(0).normal(size=(21, 16)) + np.repeat([0, 20], 8)
    values[20] *= 5
    probes, samples = [f"q{at}" for at in range(21)], [f"s{at}" for at in range(16)]
    expression = pd.DataFrame(values, probes, samples).reset_index(names="probe")
    sheet = {"sample": samples, "condition": np.repeat(["x", "y"], 8), "subject": [*"abcdefgh"] * 2}
    return {
        "expression": written(tmp_path, "other.tsv", expression),
        "samples": written(tmp_path, "samples.tsv", sheet),
        "gene_map": written(tmp_path, "probes.tsv", {"probe": probes, "symbol": [*HUMAN, "H0"]}),
        "transform": "none",
        "mode": "refined",
    }


def test_interactions_are_distinct_pairs_of_measured_genes(tmp_path, gene_map):
    path = tmp_path / "edges.txt"
    path.write_text("node1 node2\nH1 H0\nH0 H1\nH2 H2\nH3 OTHER\nH4 H1\n")
    genes, pairs = load_interactions(str(path), gene_map, "interactions", Findings())
    assert pairs.to_numpy().tolist() == [["rat0", "rat1"], ["rat1", "rat4"]]
    assert sorted(genes.index) == ["r0", "r1", "r20", "r4"]


def test_genes_are_matched_through_both_maps_and_have_one_row(gene_map, dataset):
    matrix, counterparts = load_cohort(dataset, gene_map, "other", Findings(), 15)
    assert len(matrix) == 15
    assert "q0" not in matrix.index
    assert counterparts[["r0", "r20"]].tolist() == ["q20", "q20"]
    others = counterparts.drop(["r0", "r20"])
    assert others.str[1:].tolist() == others.index.str[1:].tolist()


@pytest.mark.parametrize("choice", [{}, {"condition": "y"}])
def test_neither_regions_nor_repeated_donors_count_as_variation(gene_map, dataset, choice):
    matrix, _ = load_cohort(dataset | choice, gene_map, "other", Findings(), 15)
    assert matrix.shape[1] == 8
    assert matrix.std(axis=1).median() < 2


def test_an_unknown_condition_and_unmatched_ids_are_refused(gene_map, dataset):
    with pytest.raises(InputError, match=r"no sample has the condition 'z'.*'x', 'y'"):
        load_cohort(dataset | {"condition": "z"}, gene_map, "other", Findings(), 15)
    del dataset["gene_map"]
    with pytest.raises(InputError, match="Use one kind of id"):
        load_cohort(dataset, gene_map, "other", Findings(), 15)
