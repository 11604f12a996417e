"""Each flaw of real data gets a sound default, and a line in the summary."""

import numpy as np
import pandas as pd
import pytest

from crossmod.errors import InputError
from crossmod.expression.transforms import choose_transform, transform
from crossmod.read.conditions import read_conditions
from crossmod.study.files import read_study
from small_studies import (
    CONDITIONS,
    conditions_study,
    dataset_of,
    load_study,
    species_study,
    write_study,
)

RNG = np.random.default_rng(0)
LEVELS = RNG.lognormal(3, 2, (2000, 1)) * RNG.lognormal(0, 0.2, (2000, 8))
DEPTHS = np.linspace(1, 4, 8)
SHEET = pd.DataFrame(
    [(sample, name) for name, matrix in CONDITIONS.expression.items() for sample in matrix],
    columns=["sample", "condition"],
)


def counts_of(findings):
    return findings.summary().groupby("finding")["count"].sum()


def test_flaws_of_genes_and_samples(tmp_path):
    table = pd.DataFrame(RNG.normal(8, 1, (30, 6))).add_prefix("s").add_prefix("g", axis=0)
    table = table.rename(
        {"g0": "ENSG00000000003.14", "g1": "1-Mar", "g2": "g3", "g4": "__no_feature"}
    )
    table.iloc[2] += 5
    table.loc["g5"], table.loc["g6", "s0"], table.loc["g7", ["s0", "s1"]] = 3.5, np.nan, np.nan
    table.assign(again=table["s2"], empty=np.nan).to_csv(tmp_path / "x.csv")
    dataset = dataset_of(tmp_path, method="c3d", expression="x.csv")
    (cleaned,), findings = dataset.matrices.values(), dataset.findings
    assert cleaned.shape == (26, 6)
    assert {"ENSG00000000003", "1-Mar"} <= set(cleaned.index)
    assert cleaned.loc["g3"].tolist() == pytest.approx(table.iloc[2].tolist())
    assert cleaned.loc["g6", "s0"] == pytest.approx(table.loc["g6"].mean())
    assert dict(findings.details()[["name", "finding"]].to_numpy()) == {
        "1-Mar": "ids that a spreadsheet turned into dates",
        "__no_feature": "rows that are not genes",
        "g3": "duplicate gene ids",
        "g5": "constant genes",
        "g6": "genes with missing values",
        "g7": "genes with over 20% of their values missing",
        "again": "samples that copy another",
        "empty": "empty samples",
    }


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (RNG.poisson(LEVELS * DEPTHS).astype(float), "log_cpm"),
        (RNG.poisson(2, (2000, 8)).astype(float), "log_cpm"),
        (LEVELS * DEPTHS, "log_cpm"),
        (1e6 * LEVELS / LEVELS.sum(axis=0), "log2"),
        (LEVELS - 5, "log2"),
        (np.log2(LEVELS + 1), "none"),
        (RNG.normal(size=(2000, 8)), "none"),
    ],
    ids=["counts", "low counts", "estimated counts", "TPM", "less background", "logs", "centred"],
)
def test_auto_tells_scales_apart(values, expected):
    assert choose_transform(values)[0] == expected


def test_normalised_counts_do_not_follow_depth_or_one_abundant_gene():
    counts = RNG.poisson(LEVELS * DEPTHS * 50).astype(float)
    counts[0, :4] = counts.sum()
    assert np.ptp(transform(counts, "log_cpm")[1:].mean(axis=0)) < 0.05


def test_min_expression_drops_the_quiet_genes(tmp_path):
    pd.DataFrame(LEVELS).add_prefix("s").add_prefix("g", axis=0).to_csv(tmp_path / "x.csv")
    dataset = dataset_of(
        tmp_path, method="c3d", expression="x.csv", transform="log2", min_expression=10
    )
    (kept,) = dataset.matrices.values()
    assert len(kept) == ((LEVELS >= 10).sum(axis=1) >= 2).sum()


def one_matrix_study(folder, sheet_text):
    pd.concat(CONDITIONS.expression.values(), axis=1).to_csv(folder / "all.csv")
    (folder / "samples.csv").write_text(sheet_text)
    study = {"method": "c3d", "expression": "all.csv", "samples": "samples.csv"}
    return read_study(write_study(folder / "one.yaml", study)).settings


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET.to_csv(index=False),
        "Samples, 2024\n\n" + SHEET[::-1].rename(columns=str.upper).to_csv(sep=";", index=False),
        SHEET.set_index("sample").to_csv(index_label=""),
        SHEET.to_csv(index=False).replace("liver_3,liver", "Liver.3 , Liver"),
    ],
    ids=["clean", "title, order and case", "R's row names", "typed by hand"],
)
def test_a_sample_sheet_divides_one_matrix(tmp_path, sheet):
    dataset = read_conditions(one_matrix_study(tmp_path, sheet))
    assert dataset.samples[["sample", "condition"]].equals(SHEET)
    for name, matrix in CONDITIONS.expression.items():
        np.testing.assert_allclose(dataset.matrices[name], matrix)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (SHEET.replace("lung_2", "lnug_2"), "lacks the columns lung_2, and lists lnug_2"),
        (SHEET.replace("lung_2", "liver_1"), "'liver_1' is listed twice"),
        (SHEET.iloc[:57], "lung: has 2 distinct samples.*at least"),
        (SHEET.assign(sex=[None, *"F" * 74]), "'sex' is missing for 1 samples"),
    ],
)
def test_a_sheet_that_does_not_fit_is_named(tmp_path, sheet, cause):
    with pytest.raises(InputError, match=cause):
        load_study(one_matrix_study(tmp_path, sheet.to_csv(index=False)))


def test_conditions_meet_on_their_shared_genes_in_any_case(tmp_path):
    study = read_study(conditions_study(tmp_path)).settings
    CONDITIONS.expression["lung"].iloc[5:].rename(str.upper).to_csv(tmp_path / "lung.tsv", sep="\t")
    counts = counts_of(load_study(study)[0].findings)
    assert (counts["genes absent from some conditions"], counts["genes kept"]) == (5, 595)
    CONDITIONS.expression["lung"].add_prefix("x", axis=0).to_csv(tmp_path / "lung.tsv", sep="\t")
    with pytest.raises(InputError, match=r"liver: gene00001.*lung: xgene00001"):
        load_study(study)


def test_all_problems_are_listed_at_once(tmp_path):
    study = read_study(species_study(tmp_path)).settings
    (tmp_path / "cat.tsv").write_text("gene\ta\tb\ng1\t1\tlow\ng2\t1\t2\ng3\t1\t3\n")
    (tmp_path / "dog.tsv").write_text("gene\ta\tb\ng1\t1.5\t2.5\n")
    with pytest.raises(InputError, match=r"(?s)cat.tsv, line 2.*dog expression: has 2 distinct"):
        load_study(study)
