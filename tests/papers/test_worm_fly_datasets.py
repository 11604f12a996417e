from inspect import signature

import pytest

from crossmod.papers.data import ensembl, homologs, modencode_ncrna, roadmap, worm_fly_annotation
from crossmod.store import write_tsv


@pytest.fixture(scope="module")
def tables_of(mirrored, tmp_path_factory):
    made = {}

    def tables(dataset):
        names = signature(dataset.tables).parameters
        return dataset.tables(**{name: str(made.get(name) or mirrored(name)) for name in names})

    for name, table in tables(ensembl).items():
        made[name] = tmp_path_factory.mktemp("ensembl") / f"{name}.tsv"
        write_tsv(table, made[name])
    return tables


def test_annotation_reaches_most_genes(tables_of):
    tables = tables_of(worm_fly_annotation)
    assert tables["worm_go"]["gene"].nunique() == pytest.approx(13_921, rel=0.01)
    assert tables["fly_go"]["gene"].nunique() == pytest.approx(10_937, rel=0.01)
    assert tables["worm_regulators"]["target"].nunique() > 10_000
    assert tables["fly_regulators"]["target"].nunique() > 10_000


def test_homologs(tables_of):
    tables = tables_of(homologs)
    assert all(genes.is_unique for _, genes in tables["metagenes"].items())
    assert 2_000 < len(tables["metagenes"]) <= 2_434  # HomoloGene's single-copy worm-fly groups
    assert len(tables["similarity"]) == pytest.approx(7_658, rel=0.01)
    assert tables["similarity"]["score"].max() == 300
    assert ["CG12262", "ENSG00000117054"] in tables["fly_human"].to_numpy().tolist()  # ACADM


def test_roadmap_columns_are_not_shifted(tables_of):
    human = tables_of(roadmap)["human"].set_index("gene")
    assert human.shape == (19_795, 57)
    assert human.loc["ENSG00000000003", ["E000", "E128"]].tolist() == [23.265, 15.818]


def test_ncrna_classes(tables_of):
    tables = tables_of(modencode_ncrna)
    counts = tables["worm_classes"]["class"].value_counts().to_dict()
    assert counts == {"lncRNA": 29, "miRNA": 3, "snoRNA": 137, "tRNA": 160}
    assert ["FBgn0083990", "lncRNA", "sphinx"] in tables["fly_classes"].to_numpy().tolist()
    assert set(tables["fly"]["gene"]) == set(tables["fly_classes"]["gene"])
