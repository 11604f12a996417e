"""An expression table gives the same matrix however it was saved, or says what is wrong."""

import bz2
import datetime
import gzip
import lzma
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossmod.errors import InputError
from crossmod.read.matrix import read_expression
from crossmod.store import read_tsv, write_tsv

GENES = ["NA", "nan", "007", "1e5", "Müller", "<b>$x$</b>", "a b", "l(2)k01209", "#1", "TRUE"]
CLEAN = pd.DataFrame(
    np.random.default_rng(0).normal(5, 4, (10, 4)).round(4), GENES, ["s1", "s2", "s3", "s 4"]
).rename_axis("gene")
TSV = CLEAN.to_csv(sep="\t")
COUNTS_COLUMNS = {"Chr": "chr1;chr1", "Start": "10;50", "End": 99, "Strand": "+;+", "Length": 80}


def read(tmp_path, content, name="table.txt"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_expression(tmp_path / name)[0]


def assert_clean(found):
    assert (found.index.tolist(), found.columns.tolist()) == (GENES, CLEAN.columns.tolist())
    np.testing.assert_allclose(found, CLEAN, rtol=1e-14)


FORMS = {
    "TSV": TSV,
    "CSV": CLEAN.to_csv(),
    "semicolons and decimal commas": CLEAN.to_csv(sep=";", decimal=","),
    "tabs and decimal commas": CLEAN.to_csv(sep="\t", decimal=","),
    "quoted decimal commas": CLEAN.to_csv(decimal=","),
    "spaces, as R writes": CLEAN.to_csv(sep=" ", index_label=False, quoting=2),
    "BOM": TSV.encode("utf-8-sig"),
    "UTF-16": TSV.encode("utf-16"),
    "Windows-1252": TSV.encode("cp1252"),
    "CRLF": TSV.replace("\n", "\r\n"),
    "CR": TSV.replace("\n", "\r"),
    "title": "Liver, run 2\n\n" + CLEAN.to_csv(),
    "padded title": "My data\t\t\t\t\n\t\t\t\t\n" + TSV,
    "comments": "# made by x\n# a\tb\n" + TSV + "# end\n",
    "commented header": "#" + TSV,
    "GCT": "#1.2\n10\t4\n" + TSV,
    "empty rows": TSV.replace("\n", "\n\n\t\t\t\t\n"),
    "trailing separators": TSV.replace("\n", "\t\t\n"),
    "trailing separators below the header": TSV.replace("\n", "\t\n").replace("\t\n", "\n", 1),
    "no first header cell": CLEAN.to_csv(sep="\t", index_label=False),
    "empty first header cell": CLEAN.to_csv(index_label=""),
    "row numbers": CLEAN.reset_index().to_csv(),
    "left margin": "".join(f",{line}\n" for line in CLEAN.to_csv().splitlines()),
    "featureCounts": "# Program:featureCounts; Command:x\n"
    + pd.DataFrame(COUNTS_COLUMNS, CLEAN.index).join(CLEAN).to_csv(sep="\t", index_label="Geneid"),
    "a column of names": CLEAN.assign(about="some kinase").to_csv(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_reads_as_the_clean_file(tmp_path, form):
    assert_clean(read(tmp_path, FORMS[form]))


@pytest.mark.parametrize(("suffix", "library"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files_are_read_and_cut_ones_refused(tmp_path, suffix, library):
    packed = library.compress(TSV.encode())
    assert_clean(read(tmp_path, packed, f"table.tsv.{suffix}"))
    with pytest.raises(InputError, match="is it complete"):
        read(tmp_path, packed[:-20], f"table.tsv.{suffix}")


def test_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "table.zip", "w") as archive:
        archive.writestr("table.tsv", TSV)
    assert_clean(read_expression(tmp_path / "table.zip")[0])


def test_ids_may_be_in_a_later_column_that_is_named_for_them(tmp_path):
    moved = CLEAN.assign(gene=GENES).to_csv(index=False)
    assert_clean(read(tmp_path, moved))


def test_a_workbook_with_a_title_and_a_date_and_then_a_second_table(tmp_path):
    workbook = openpyxl.Workbook()
    rows = [["Title"], [], ["gene", *CLEAN], *map(list, CLEAN.itertuples())]
    for row in [*rows, [datetime.datetime(2020, 3, 1), 1, 2, 3, 4]]:
        workbook.active.append(row)
    workbook.save(tmp_path / "table.xlsx")
    found = read_expression(tmp_path / "table.xlsx")[0]
    assert_clean(found.iloc[:-1])
    assert found.index[-1].startswith("2020-03-01")
    workbook.copy_worksheet(workbook.active)
    workbook.save(tmp_path / "table.xlsx")
    with pytest.raises(InputError, match="one sheet"):
        read_expression(tmp_path / "table.xlsx")


def test_samples_may_be_named_by_numbers(tmp_path):
    assert read(tmp_path, "gene,0,0.5,01\na,1,2,3\nb,4,5,6").columns.tolist() == ["0", "0.5", "01"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "two or more columns"),
        ("gene\ta\tb\n", "no rows below"),
        ("g1\t1.5\t2\ng2\t3\t4\n", "header seems to be missing"),
        ("s1,s2,s3\n1.5,2,3\n4.5,5,6\n", "Put the gene ids first"),
        ("gene,a,b\ng1,1,2\ng2,#DIV/0!,4\ng3,5,2\n", "line 3, column 'a': '#DIV/0!'"),
        ("gene,a,b\ng1,1,-Inf\ng2,3,4\n", "line 2, column 'b'"),
        ("gene,a,b\n,liver,heart\ng1,1,2\ng2,3,4\n", "line 2, column 'a': 'liver'"),
        ("gene,a,b,c\ng1,1,2,3\ng2,3,4,5\ng3,1", "line 4 has 2 cells"),
        ("gene,a,b\ng1,1,2\ng2,3,4,5\ng3,1,2\n", "line 3 has more cells"),
        ("gene\ta\tb\ng1\t1,234\t2\ng2\t3\t4\n", "thousands separator"),
        ("gene;a;b\ng1;1.234;2\ng2;3;4\n", "thousands separator"),
        ("<!DOCTYPE html><p>Not found", "web page"),
    ],
)
def test_an_unclear_file_is_refused_by_name_and_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"table.txt.*{cause}"):
        read(tmp_path, content)


def test_the_limits_are_stated(tmp_path, monkeypatch):
    monkeypatch.setattr("crossmod.read.table.MAX_GENES", 9)
    monkeypatch.setattr("crossmod.read.table.SAMPLED_LINES", 1)
    with pytest.raises(InputError, match="over 10 lines"):
        read(tmp_path, TSV)


IDS = st.text("abXY019.,;|'\" é=+-@#$<>", min_size=1, max_size=8).filter(lambda s: s == s.strip())
VALUES = st.floats(-1e6, 1e6).map(lambda value: round(value, 2) + 0.25e-2)


@given(
    st.dictionaries(IDS, st.tuples(VALUES, VALUES, VALUES), min_size=3, max_size=8),
    st.sampled_from([("\t", "."), ("\t", ","), (",", "."), (";", ","), (";", ".")]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["", "Title\n", "# note\n\n"]),
)
def test_any_table_survives_any_dialect(tmp_path_factory, rows, marks, line_end, encoding, top):
    table = pd.DataFrame.from_dict(rows, "index", columns=["s1", "s2", "s3"]).rename_axis("gene")
    text = top + table.to_csv(sep=marks[0], decimal=marks[1], float_format="%.4f")
    found = read(tmp_path_factory.mktemp("table"), text.replace("\n", line_end).encode(encoding))
    assert found.index.tolist() == table.index.tolist()
    np.testing.assert_allclose(found, table, atol=1e-9)


@given(st.text('ab1.,;\t\n"# -', max_size=60))
def test_any_text_is_read_or_refused_but_never_crashes(tmp_path_factory, text):
    try:
        found = read(tmp_path_factory.mktemp("table"), "gene\ta\tb\n" + text)
    except InputError as error:
        assert "table.txt" in str(error)
    else:
        assert not np.isinf(found.to_numpy()).any()


@given(st.lists(IDS | st.sampled_from(["NA", "007", "=1+1", "'=x"]), min_size=1, max_size=6))
def test_result_tables_keep_names_and_start_no_formula(tmp_path_factory, names):
    path = tmp_path_factory.mktemp("table") / "modules.tsv"
    write_tsv(pd.DataFrame({"gene": names, "=score": -1.5}), path)
    assert read_tsv(path).to_dict("list") == {"gene": names, "=score": [-1.5] * len(names)}
    cells = pd.read_csv(path, sep="\t", header=None, dtype=str, na_filter=False).stack()
    assert not cells.str.match(r"[=+\-@].*[^\d.]").any()
