"""Studies in the formats of the papers' own programs, and other shorthands."""

import numpy as np
import pandas as pd
import pytest
import yaml

from crossmod.analyses.genes_to_clusters import write_genes_to_clusters
from crossmod.errors import InputError
from crossmod.home import ROOT
from crossmod.model import Findings
from crossmod.papers.data.worm_fly import read_authors_networks
from crossmod.read.conditions import read_conditions
from crossmod.read.orthologs import load_orthologs
from crossmod.study.files import read_study
from small_studies import conditions_study, dataset_of, genome_of, load_study, write_study

NUMBERED = dict.fromkeys(["cat", "dog", "cow"], genome_of(["1", "2", "10"]))
VALUES = np.random.default_rng(0).normal(size=(2, 24, 8))


def folder_study(tmp_path, matrices, **settings):
    (tmp_path / "datasets_list.txt").write_text("liver.txt\rheart.txt\r")
    (tmp_path / "geneid.txt").write_text("\r".join(f"g{number:02d}" for number in range(24)))
    for name, matrix in zip(["liver", "heart"], matrices, strict=True):
        np.savetxt(tmp_path / f"{name}.txt", matrix, delimiter="\t", newline="\r")
    study = {"method": "c3d", "conditions": ".", **settings}
    return read_study(write_study(tmp_path / "study.yaml", study)).settings


@pytest.mark.parametrize("square", [False, True])
def test_a_c3d_folder_holds_expression_or_coexpression(tmp_path, square):
    matrices = [np.corrcoef(values) for values in VALUES] if square else VALUES
    study = folder_study(tmp_path, matrices, mode="paper")
    assert study["coexpression"] == square
    loaded = read_conditions(study).matrices
    assert list(loaded) == ["liver", "heart"]
    np.testing.assert_allclose(loaded["heart"], matrices[1])


def test_a_constant_gene_does_not_make_coexpression_pass_for_expression(tmp_path):
    matrices = np.array([np.corrcoef(values) for values in VALUES])
    matrices[:, 3] = matrices[:, :, 3] = np.nan
    assert folder_study(tmp_path, matrices, mode="paper")["coexpression"]


def test_a_matrix_must_have_a_row_for_each_listed_gene(tmp_path):
    with pytest.raises(InputError, match=r"liver.txt: has \(23, 8\) values.*lists 24 genes"):
        load_study(folder_study(tmp_path, VALUES[:, 1:]))


def test_a_coupling_file_numbers_the_species_in_the_studys_order(tmp_path):
    (tmp_path / "coupling").write_text("1 \t2 \t1 \t10 \t2 \t\n3 \t1 \t1 \t1 \t2 \t\n")
    pairs = load_orthologs(tmp_path / "coupling", NUMBERED, "orthologs", Findings())
    assert [frame.to_dict("records") for frame in pairs] == [
        [{"cat": "10", "dog": "2"}],
        [{"cat": "2", "cow": "1"}],
        [],
    ]


def test_genes_to_clusters_is_in_the_order_of_the_indices(tmp_path):
    modules = pd.DataFrame({"species": [*"zza"], "gene": ["10", "2", "1"], "module": [1, 0, 1]})
    write_genes_to_clusters(modules, tmp_path / "out")
    assert (tmp_path / "out").read_text() == "1\t2\t0\n1\t10\t1\n2\t1\t1\n"


def test_the_authors_own_files_hold_their_networks_and_orthologs(tmp_path, mirrored):
    species = {
        name: {"network": str(mirrored(f"orthoclust_net_{name}"))} for name in ("worm", "fly")
    }
    study = {
        "method": "orthoclust",
        "species": species,
        "orthologs": str(mirrored("orthoclust_ortho_info")),
    }
    summary = dataset_of(tmp_path, **study).findings.summary()
    counts = summary.groupby("finding")["count"].agg(list)
    networks, orthologs = read_authors_networks(mirrored("worm_fly_networks"))
    assert counts["edges read"] == [len(edges) for edges in networks.values()]
    assert counts["pairs of worm and fly"] == [len(orthologs)]


def test_go_may_be_asked_for_by_organism(tmp_path):
    assert list(read_study(conditions_study(tmp_path, go="Human")).urls.values()) == [
        "https://release.geneontology.org/2022-07-01/annotations/goa_human.gaf.gz"
    ]
    sources = yaml.safe_load((ROOT / "resources/sources.yaml").read_text())
    for organism in ("worm", "fly", "rat"):
        path = read_study(conditions_study(tmp_path, go=organism)).settings["go"]
        assert path.endswith(f"{organism}_go/{sources[f'{organism}_go']['url'].rsplit('/')[-1]}")
    with pytest.raises(InputError, match="Did you mean 'human'"):
        read_study(conditions_study(tmp_path, go="humna"))
