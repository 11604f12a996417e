import pytest

from crossmod.errors import InputError
from crossmod.study.files import read_study


@pytest.fixture
def study(tmp_path):
    (tmp_path / "a.tsv").touch()

    def write_and_read(text):
        (tmp_path / "mine.yaml").write_text(f"method: c3d\n{text}")
        return read_study(tmp_path / "mine.yaml")

    return write_and_read


def test_both_forms_give_the_same_tables(study):
    short = study("expression: GSE28521\ncondition: tissue (brain region)")
    assert short == study("expression: {accession: GSE28521, condition: tissue (brain region)}")
    ((folder, request),) = short.archives.requests.items()
    assert request == {"accession": "GSE28521", "condition": "tissue (brain region)"}
    assert short.files == [short.settings["expression"], short.settings["samples"]]
    assert short.settings["samples"] == f"resources/archives/{folder}/samples.tsv"


def test_the_platform_gives_the_gene_map_only_where_one_is_needed_and_missing(study):
    plain = "expression: GSE1\ncondition: tissue\n"
    annotated = study(plain + "gene_sets: {own: a.tsv}")
    assert annotated.settings["gene_map"].startswith("resources/archives/GSE1_")
    assert annotated.settings["expression"] == study(plain).settings["expression"]
    own = study(plain + "gene_sets: {own: a.tsv}\ngene_map: a.tsv")
    assert own.settings["gene_map"].endswith("/a.tsv")


def test_conditions_that_are_all_series_get_one_sheet(study):
    read = study("conditions: {a: GSE1, b: E-MTAB-2}\nsubject: donor\ncovariates: [sex]")
    assert [list(sheet) for sheet in read.archives.sheets.values()] == [["a", "b"]]
    assert [request["subject"] for request in read.archives.requests.values()] == ["donor"] * 2
    assert "samples" not in study("conditions: {a: GSE1, b: a.tsv}").settings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("expression: {accession: GDS1}", "must be a GEO series"),
        ("expression: {accession: GSE1, platfrom: GPL1}", "Did you mean 'platform'"),
        ("expression: {accession: GSE1, titles: '('}", "not a regular expression"),
        ("expression: {accession: GSE1, titles: '.+'}", "needs a named group"),
        ("expression: {accession: E-MTAB-1, file: a}", "start with GSE"),
        ("expression: a.tsv\ncondition: tissue", "`samples` is needed"),
    ],
)
def test_a_mistake_is_named(study, text, cause):
    with pytest.raises(InputError, match=cause):
        study(text)
