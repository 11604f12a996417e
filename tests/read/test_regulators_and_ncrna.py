import numpy as np
import pandas as pd
import pytest

from crossmod.errors import InputError
from crossmod.study.files import read_study
from small_studies import load_study, write_study

COUNTS = pd.DataFrame(
    np.random.default_rng(0).poisson([50, 100, 200, 80, 400, 60], (120, 6)),
    pd.Index([f"g{at:03d}" for at in range(120)], name="gene"),
    [*"abcdef"],
)


def read_with(folder, **files):
    COUNTS.to_csv(folder / "counts.csv")
    for name, content in files.values():
        (folder / name).write_text(content if isinstance(content, str) else content.to_csv())
    study = {"method": "c3d", "expression": "counts.csv"} | {
        key: name for key, (name, _) in files.items()
    }
    return load_study(read_study(write_study(folder / "study.yaml", study)).settings)


@pytest.mark.parametrize(
    "file",
    [("r.csv", "Target,TF\ng000,t\ng001,t\ng001,t\nz,u\n"), ("r.gmt", "t\t\tg000\tg001\nu\t\tz\n")],
)
def test_regulators_from_a_table_or_gene_sets(tmp_path, file):
    (edges,) = read_with(tmp_path, regulators=file)[1]["regulators"].values()
    assert edges.to_numpy().tolist() == [["t", "g000"], ["t", "g001"]]


def test_regulators_need_a_header(tmp_path):
    with pytest.raises(InputError, match="regulator and target"):
        read_with(tmp_path, regulators=("r.tsv", "t\tg000\nt\tg001\n"))


def test_ncrna_counts_are_scaled_as_the_genes_are(tmp_path):
    classes = pd.DataFrame({"class": ["tRNA"], "name": ["one"]}, COUNTS.index[1:2])
    dataset, read = read_with(
        tmp_path,
        ncrna_expression=("n.csv", COUNTS[[*"fedba"]][:2]),
        ncrna_classes=("c.csv", classes),
    )
    ((ncrnas, described),), (genes,) = read["ncrna"].values(), dataset.matrices.values()
    np.testing.assert_allclose(ncrnas, genes[[*"abdef"]][:2])
    assert described.to_numpy().tolist() == [["g000", "unclassified"], ["one", "tRNA"]]


@pytest.mark.parametrize(
    ("table", "message"),
    [(COUNTS.add_prefix("x"), "Name the samples alike"), (COUNTS.iloc[[0, 0, 1]], "repeats g000")],
)
def test_unusable_ncrna_tables_are_refused(tmp_path, table, message):
    with pytest.raises(InputError, match=message):
        read_with(tmp_path, ncrna_expression=("n.csv", table))
