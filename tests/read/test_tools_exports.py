"""Files as other programs export them and as people type them."""

import numpy as np
import pandas as pd
import pytest

from crossmod.c3d.cluster import cluster_conditions
from crossmod.errors import InputError
from crossmod.expression.transforms import choose_transform
from crossmod.model import Findings
from crossmod.read import table
from crossmod.read.conditions import read_conditions
from crossmod.read.gmt import read_gmt
from crossmod.read.go import read_go_annotation
from crossmod.read.groups import read_described
from crossmod.read.orthologs import load_orthologs
from crossmod.read.sheets import Sheet
from crossmod.study.files import read_study
from small_studies import CONDITIONS, conditions_study, genome_of, genomes_of, load_study

COUNTS = pd.DataFrame(
    np.random.default_rng(0).poisson(90, (8, 5)), [f"g{n}" for n in range(8)], [*"BFTxy"]
).rename_axis("gene")
HUMAN, MOUSE = ["ACTB", "TP53", "C3", "GAPDH"], ["Actb", "Trp53", "C3", "Gapdh"]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "file.txt").write_text(text, encoding="utf-8")
        return tmp_path / "file.txt"

    return save


def with_columns(*names):
    return COUNTS.assign(
        **{name: np.arange(8) / (2 + at) for at, name in enumerate(names)}
    ).to_csv()


def load(path):
    return read_described(str(path), {}, None, "x", Findings()).values


EXPORTS = {
    "DESeq2": with_columns("baseMean", "log2FoldChange", "lfcSE", "stat", "pvalue", "padj"),
    "edgeR": with_columns("logFC", "logCPM", "LR", "PValue", "FDR"),
    "limma": with_columns("logFC", "AveExpr", "t", "P.Value", "adj.P.Val", "b"),
    "BioMart": with_columns("chromosome_name", "start_position", "Gene end (bp)", "entrezgene_id"),
    "BeadStudio": with_columns("x.Detection Pval"),
    "old HTSeq": COUNTS.to_csv() + "no_feature,9,9,9,9,9\nalignment_not_unique,1,1,1,1,1\n",
    "GEO": f"!series_matrix_table_begin\n{COUNTS.to_csv()}!series_matrix_table_end\n",
    "through R twice": COUNTS.reset_index().to_csv(index_label="X"),
    "chromosome first": COUNTS.assign(chr="chr1").reset_index().set_index("chr").to_csv(),
    "a title like a header": "Gene counts,liver,May,run two\n" + COUNTS.to_csv(),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_only_the_samples_and_genes_of_an_export_are_read(saved, export):
    assert load(saved(EXPORTS[export])).to_dict() == COUNTS.to_dict()


def test_a_sample_in_two_units_counts_once(saved):
    both = COUNTS.add_suffix("_count").join((COUNTS / 7).add_suffix("_FPKM"))
    assert load(saved(both.to_csv())).to_dict() == COUNTS.add_suffix("_count").to_dict()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            COUNTS.assign(about="x").to_csv().replace(",x\n", ',"5 prime\n', 2),
            "line 2 opens a quot",
        ),
        (COUNTS.T.to_csv(index_label="Sample ID"), "Transpose it"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        load(saved(text))


def test_too_wide_a_table_is_refused(saved, monkeypatch):
    monkeypatch.setattr(table, "MAX_COLUMNS", 5)
    with pytest.raises(InputError, match="6 columns, and the limit is 5"):
        load(saved(COUNTS.to_csv()))


def test_a_character_may_straddle_the_end_of_the_sampled_bytes(saved):
    text = "gene\tnote\n" + "g1\tsome words of text\n" * 190_000
    text += "g2\t".ljust(2**22 - 1 - len(text), "x") + "é\n"
    assert table.read_table(saved(text)).cells.iloc[-1, 1].endswith("xé")


def test_logs_with_a_floor_are_not_counts():
    assert (
        choose_transform(np.maximum(np.random.default_rng(0).normal(1, 3, (99, 6)), 2))[0] == "none"
    )


def described(path, columns):
    return Sheet.read(path, {}).describe(pd.Index(columns), "samples", Findings())


def test_a_sheet_with_gaps(saved):
    sheet = described(saved("sample,Donor,rin,sex\na,NA,7.5,\nb,NA,n.d.,\nc,d1,8,\n"), [*"abc"])
    assert sheet.fillna({"subject": "", "rin": 0}).to_dict("list") == {
        "sample": [*"abc"],
        "subject": ["", "", "d1"],
        "rin": [7.5, 0, 8],
    }


def test_bam_files_find_their_samples(saved):
    files = pd.Index(["/data/b.sorted.bam", "run 2/a.sorted.bam", "c.1.sorted.bam"])
    assert described(saved("sample,age\na,1\nb,2\nc.1,3\n"), files)["sample"].tolist() == [
        "b",
        "a",
        "c.1",
    ]


@pytest.mark.parametrize(
    "columns",
    [
        {"Gene name": HUMAN, "Mouse gene name": MOUSE, "Rat gene name": MOUSE[::-1]},
        {"b": MOUSE, "a": HUMAN},
    ],
    ids=["BioMart", "by letter case"],
)
def test_species_that_share_symbols(saved, columns):
    genes = genomes_of({"human": HUMAN, "mouse": MOUSE})
    (pairs,) = load_orthologs(
        saved(pd.DataFrame(columns).to_csv(index=False)), genes, "o", Findings()
    )
    assert pairs.to_dict("list") == {"human": HUMAN, "mouse": MOUSE}


def test_negated_annotation_is_left_out(saved):
    text = "gene,term,qualifier\na,GO:0006412,NOT involved_in\nb,GO:0006412,\n"
    assert read_go_annotation(saved(text), genome_of([*"ab"])).ids[0].tolist() == ["b"]


def test_gene_sets_as_r_quotes_them(saved):
    assert read_gmt(saved('"s"\t"A set"\t"g1"\n')).to_numpy().tolist() == [["s", "A set", "g1"]]


@pytest.mark.parametrize(("mode", "kept"), [("refined", 599), ("paper", 590)])
def test_genes_that_are_silent_in_some_conditions(tmp_path, mode, kept):
    for name, matrix in CONDITIONS.expression.items():
        silenced = matrix.copy()
        silenced.iloc[: 1 if name == "liver" else 10] = 0
        silenced.to_csv(tmp_path / f"{name}.tsv", sep="\t")
    matrices = read_conditions(read_study(conditions_study(tmp_path, mode=mode)).settings).matrices
    assert len(matrices["liver"]) == kept


def test_two_spellings_of_an_id_in_one_condition_give_one_gene(tmp_path):
    heart = CONDITIONS.expression["heart"]
    both = pd.concat([heart, heart.iloc[[1]].set_axis([f"gene:{heart.index[0]}"])])
    study = conditions_study(tmp_path)
    both.to_csv(tmp_path / "heart.tsv", sep="\t")
    matrices = read_conditions(read_study(study).settings).matrices
    assert matrices["heart"].index.equals(matrices["liver"].index)


@pytest.mark.parametrize(
    "typed",
    [
        "conditions: [liver.tsv, heart.tsv, lung.tsv]",
        "conditions: {<<: {liver: liver.tsv}, heart: .\\heart.tsv, lung: lung.tsv}",
        "conditions: [liver.tsv, heart.tsv, lung.tsv]\nseed: ~\ngo: null\nanalyses: none\n"
        "min_expression: off\ntop_genes: all",
    ],
)
def test_other_ways_to_type_a_study(tmp_path, saved, typed):
    plain = read_study(conditions_study(tmp_path)).settings
    assert read_study(saved(f"method: c3d\n{typed}\n")).settings == plain


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("{a: x.tsv, b: x.tsv}", "given for two conditions"), ("{a: ~no-one/x, b: y}", "no file")],
)
def test_slips_in_a_study_are_named(saved, typed, cause):
    with pytest.raises(InputError, match=cause):
        read_study(saved(f"method: c3d\nconditions: {typed}\n"))


@pytest.mark.parametrize(
    ("mode", "sheet", "cause"),
    [
        ("refined", {"rin": range(5)}, "'heart' has 5 samples.*needs 6"),
        ("refined", {"batch": [*"aaabbb"]}, "'heart' has 6 samples.*needs 7"),
        ("refined", {"subject": ["one"] * 8}, "'heart' needs several subjects"),
        ("paper", {"batch": [*"abcc"]}, "heart: The covariates.*use up 3"),
        ("refined", {"rin": range(6)}, None),
        ("paper", {"rin": range(4)}, None),
    ],
)
def test_the_check_refuses_a_condition_that_c3d_would(tmp_path, mode, sheet, cause):
    sheet = pd.DataFrame(sheet).assign(sample=lambda rows: [f"s{at}" for at in rows.index])
    sheet.to_csv(tmp_path / "samples.csv", index=False)
    for name, matrix in CONDITIONS.expression.items():
        few = matrix.iloc[:, : len(sheet)].set_axis(list(sheet["sample"]), axis=1)
        few.to_csv(tmp_path / f"{name}.tsv", sep="\t")
    study = read_study(conditions_study(tmp_path, mode=mode, samples="samples.csv")).settings
    matrices = {
        name: pd.read_csv(path, sep="\t", index_col=0) for name, path in study["conditions"].items()
    }
    if cause is None:
        assert not load_study(study)[0].findings.problems
        cluster_conditions(matrices, samples=sheet, mode=mode, vectors=1, threads=1)
        return
    with pytest.raises(InputError, match=cause):
        load_study(study)


def test_an_empty_column_of_orthologs_is_named(saved):
    genes = genomes_of({"human": HUMAN, "mouse": MOUSE})
    path = saved("human,mouse\n" + "".join(f"{gene},\n" for gene in HUMAN))
    with pytest.raises(InputError, match="no ids to match with the genes of mouse"):
        load_orthologs(path, genes, "orthologs", Findings())
