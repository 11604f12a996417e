import gzip
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import numpy as np
import pandas as pd
import pytest

from affymetrix_files import FORMATS
from archive_server import Chip, addresses, experiment, series_matrix, tsv
from conftest import folder_named_by
from crossmod.archives import hosts
from crossmod.archives.archive import archive_tables
from crossmod.archives.archive_files import ArchiveFiles
from crossmod.archives.biostudies import read_study_files
from crossmod.archives.characteristics import choose_samples, join_sheets
from crossmod.archives.geo import folder_of, read_platform
from crossmod.archives.geo_series import platform_genes
from crossmod.archives.magetab import read_sdrf
from crossmod.errors import InputError
from crossmod.model import Findings
from crossmod.papers.data import gene_maps
from crossmod.read.sheets import Sheet
from crossmod.read.text import read_bytes
from crossmod.store import write_tsv
from loopback import serving
from small_studies import dataset_of

SERIES = "/geo/series/GSE1nnn/GSE1234"
MATRIX = f"{SERIES}/matrix/GSE1234_series_matrix.txt.gz"
VALUES = pd.DataFrame(np.arange(18.0).reshape(3, 6) / 4, ["007", "b", "c"], list("uvwxyz"))
SOUND = series_matrix(
    VALUES,
    "GPL1",
    tissue=["liver"] * 3 + ["fat"] * 3,
    strain=list("AABABB"),
    age=[1, 2, 3, 4, 5, "unknown"],
    dose=[1, 2, 3, 4, 5, "high"],
)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("CROSSMOD_MIRROR", raising=False)
    with serving() as server:
        yield server


@pytest.fixture
def files(server, tmp_path):
    return ArchiveFiles(tmp_path / "files", **addresses(server))


@pytest.fixture(scope="module")
def formats():
    return folder_named_by("CROSSMOD_FORMATS")


@pytest.mark.parametrize("folder", ["series/GSE38nnn/GSE38805", "platforms/GPLnnn/GPL96"])
def test_geo_folders(folder):
    assert folder_of(folder.split("/")[-1]) == folder


def test_a_real_series_matrix(mirrored, server, files):
    path = "/geo/series/GSE28nnn/GSE28521/matrix/GSE28521_series_matrix.txt.gz"
    server.answers[path] = mirrored("human_brain").read_bytes()
    titles = "._(?P<subject>.+)_."
    request = {"accession": "GSE28521", "condition": "Tissue (brain region)", "titles": titles}
    values, samples = archive_tables(request, files)
    assert values.shape == (10_793, 80)
    assert sorted(samples["condition"].value_counts()) == [21, 26, 32]
    assert samples["subject"][0] == "AN11989"
    assert set(samples["disease status"]) == {"autism", "controls"}


def test_real_platforms(mirrored, formats):
    assert read_platform(formats / "geo/GPL97.annot.gz").iloc[0].tolist() == [
        "200000_s_at",
        "PRPF8",
        "10594",
    ]
    sources = {name: mirrored(name) for name in ("rae230a_probes", "rat_orthologs")}
    genes = gene_maps.rat_probes(**sources)["gene_map"]
    assert set(genes["human_symbol"][genes["symbol"] == "Hspa5"]) == {"HSPA5"}
    assert genes["human_symbol"].count() > 10_000


def test_a_real_file_list_and_two_colour_sdrf(formats):
    sizes, _ = read_study_files(formats / "biostudies/biostudies_study.json.gz")
    assert (len(sizes), sizes["GSM754898.CEL"]) == (50, 13_551_986)
    arrays = read_sdrf(formats / "arrayexpress/E-MEXP-986.sdrf.txt.gz").set_index("sample")
    assert len(arrays) == 4
    assert arrays["Genotype"]["H_WT-2_S15-2"] == "DREB2C over-expression; wild_type"


def test_a_real_processed_matrix(formats, server, files):
    paths = (formats / "arrayexpress").glob("E-GEOD-3790*")
    experiment(server, "E-GEOD-3790", {path.stem: read_bytes(path) for path in paths})
    request = {"accession": "E-GEOD-3790", "processed": True}
    with pytest.raises(InputError, match=r"one array design.*A-AFFY-33.*A-AFFY-34"):
        archive_tables(request, files)
    values, samples = archive_tables(request | {"keep": {"array design": ["A-AFFY-34"]}}, files)
    assert values.set_index("gene")["32 CB B"]["AFFX-BioB-3_at"] == 179.1390803
    assert len(samples) == values.shape[1] - 1 > 200


def test_processed_files_of_one_array_each(server, files):
    sdrf = b"Assay Name\tDerived Array Data File\na\ta.txt\nb\tb.txt\n"
    table = b"Reporter Identifier\tVALUE\tABS_CALL\np\t%d\tP\n"
    experiment(server, "E-TEST-1", {"sdrf.txt": sdrf, "a.txt": table % 1, "b.txt": table % 2})
    values, _ = archive_tables({"accession": "E-TEST-1", "processed": True}, files)
    assert values.to_dict("records") == [{"gene": "p", "a": 1, "b": 2}]
    with pytest.raises(InputError, match=r"to name CEL files.*processed: true"):
        archive_tables({"accession": "E-TEST-1"}, files)


def test_mixed_chips_are_refused(server, files, tmp_path):
    rng, probes = np.random.default_rng(0), [f"p{at}" for at in range(200)]
    chips = {name: Chip(name, probes, tmp_path) for name in ("One", "Two")}
    chips["One"].serve_layout(server, "onecdf")
    scans = {
        f"{n}.CEL": chip.scan(rng.normal(9, 1, 200), rng, FORMATS[1]) for n, chip in chips.items()
    }
    sdrf = b"Assay Name\tArray Data File\na\tOne.CEL\nb\tTwo.CEL\n"
    experiment(server, "E-TEST-1", scans | {"sdrf.txt": sdrf})
    with pytest.raises(InputError, match=r"expected One arrays.*Two\.CEL is a Two"):
        archive_tables({"accession": "E-TEST-1"}, files)


def test_replicates_are_averaged_within_their_condition(server, files):
    server.answers[MATRIX] = SOUND
    request = {"accession": "GSE1234", "condition": "tissue", "average_by": "strain"}
    values, samples = archive_tables(request, files)
    assert values.set_index("gene").loc["007"].to_dict() == {
        "A fat": 0.75,
        "A liver": 0.125,
        "B fat": 1.125,
        "B liver": 0.5,
    }
    assert list(samples["subject"]) == list("AABB")
    assert "age" not in samples


def test_the_sheet_of_untidy_characteristics_can_be_read(server, files, tmp_path):
    server.answers[MATRIX] = SOUND
    (tmp_path / "sheet.tsv").write_text(
        tsv(archive_tables({"accession": "GSE1234"}, files)[1], index=False)
    )
    sheet = Sheet.read(tmp_path / "sheet.tsv", {}).describe(
        pd.Index([f"GSM{at}" for at in range(6)]), "samples", Findings()
    )
    assert sheet["age"].sum() == 15
    assert sheet["dose"].nunique() == 6


def test_joined_sheets_share_the_columns_that_mean_the_same():
    old = pd.DataFrame({"sample": ["x"], "Sex": ["male"], "StrainOrLine": ["A"]})
    new = pd.DataFrame({"sample": ["x"], "sex": ["female"], "strain": ["B"]})
    assert join_sheets({"fat": old, "liver": new}).to_dict("list") == {
        "sample": ["x", "x"],
        "condition": ["fat", "liver"],
        "Sex": ["male", "female"],
        "StrainOrLine": ["A", "B"],
    }


def test_a_supplementary_table_is_described_by_the_matrix_of_its_platform(server, files):
    empty = series_matrix(VALUES[:0], "GPL1", tissue=list("aaabbb"))
    server.answers[f"{SERIES}/matrix/GSE1234-GPL1_series_matrix.txt.gz"] = empty
    server.answers[f"{SERIES}/suppl/a%20b.tsv"] = tsv(
        VALUES[["z", "u"]], index_label="gene"
    ).encode()
    request = {"accession": "GSE1234", "condition": "tissue"}
    with pytest.raises(InputError, match="set `platform`"):
        archive_tables(request, files)
    with pytest.raises(InputError, match="NCBI has no counts"):
        archive_tables(request | {"platform": "GPL1"}, files)
    _, samples = archive_tables(request | {"platform": "GPL1", "file": "a b.tsv"}, files)
    assert samples.set_index("sample")["condition"].to_dict() == {"z": "b", "u": "a"}
    with pytest.raises(InputError, match="give a `gene_map`"):
        platform_genes(request, samples, files)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"condition": "organ"}, "no characteristic 'organ'.*tissue: 'liver', 'fat'"),
        ({"keep": {"tissue": ["heart"]}}, "none of .'heart'.*'liver', 'fat'"),
        ({"titles": "(?P<condition>.+)_"}, "matches none of 'u', 'v'"),
    ],
)
def test_a_wrong_name_is_answered_with_those_there_are(server, files, options, message):
    server.answers[MATRIX] = SOUND
    with pytest.raises(InputError, match=f"(?s){message}"):
        archive_tables({"accession": "GSE1234"} | options, files)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (b"<html>Back soon", "a web page that starts '<html>Back soon'"),
        (SOUND[:-30], "expected a complete gzip file"),
        (gzip.compress(gzip.decompress(SOUND)[:-40]), "expected a table between"),
        (gzip.compress(gzip.decompress(SOUND).replace(b"0.25", b"high")), "high"),
    ],
    ids=["web page", "cut after packing", "cut before packing", "text for a number"],
)
def test_a_bad_file_is_named_and_fetched_again(server, files, answer, message):
    server.answers[MATRIX] = [answer, SOUND]
    with pytest.raises(InputError, match=message):
        archive_tables({"accession": "GSE1234"}, files)
    for _ in range(2):
        assert archive_tables({"accession": "GSE1234"}, files)[0].shape == (3, 7)
    assert server.requested == [MATRIX, MATRIX]


@pytest.mark.parametrize(
    ("name", "served"), [("../../up", "/up"), ("/root", "/a/b//root"), ("..", "/a/")]
)
def test_a_listed_name_stays_in_the_folder(server, files, name, served):
    server.answers[served] = b"data"
    path = files.read(f"{server.url}/a/b", name, lambda path: path, under="E-TEST-1")
    assert path.resolve().parent == files.folder.resolve() / "E-TEST-1"


def test_jobs_take_turns_at_a_host(server, tmp_path, monkeypatch):
    events = []

    def pause(seconds):
        events.append(seconds)
        threading.Event().wait(0.02)
        events.append("over")

    def job(name):
        files = ArchiveFiles(tmp_path, **addresses(server) | {"requests_per_second": 4})
        files.read(server.url, name, read_bytes, under="own")

    monkeypatch.setattr(hosts.time, "sleep", pause)
    server.answers |= {f"/{name}": b"data" for name in "abcd"}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(job, "abcd"))
    assert events == [0.25, "over"] * 4


SDRF = b"Assay Name\tDerived Array Data File\n" + b"".join(
    b"a%d\tall.txt\n" % at for at in range(600)
)
ONE_HEADER = (
    b"ID_REF"
    + b"".join(b"\ta%d" % at for at in range(600))
    + b"\np"
    + b"\t1.5" * 600
    + b"\nq"
    + b"\t2" * 600
    + b"\n"
)


@pytest.mark.parametrize(
    ("answers", "is_refused"),
    [([SDRF], False), ([SDRF[:47], SDRF], False), ([SDRF[:4096]], True), ([SDRF[:50]], True)],
    ids=["stale size", "cut once", "cut at a block", "cut in a line"],
)
def test_a_file_below_its_listed_size(server, files, answers, is_refused):
    experiment(server, "E-TEST-1", {"sdrf.txt": SDRF + b"once longer", "all.txt": ONE_HEADER})
    server.answers["/fire/E-TEST-1/Files/sdrf.txt"] = answers
    with pytest.raises(InputError, match="bytes that are listed") if is_refused else nullcontext():
        values, _ = archive_tables({"accession": "E-TEST-1", "processed": True}, files)
        assert values.set_index("gene").mean(axis=1).to_dict() == {"p": 1.5, "q": 2}
        assert values.shape == (2, 601)


def test_a_separate_file_list_is_followed(server, files):
    listed = json.dumps([{"path": "data/all.txt", "size": len(ONE_HEADER)}]).encode()
    experiment(server, "E-TEST-1", {"sdrf.txt": SDRF})
    study = json.loads(server.answers["/biostudies/studies/E-TEST-1"])
    study["section"]["attributes"] = [{"name": "File List", "value": "more.tsv"}]
    server.answers["/biostudies/studies/E-TEST-1"] = json.dumps(study).encode()
    server.answers |= {
        "/fire/E-TEST-1/Files/more.json": listed,
        "/fire/E-TEST-1/Files/data/all.txt": ONE_HEADER,
    }
    assert archive_tables({"accession": "E-TEST-1", "processed": True}, files)[0].shape == (2, 601)


def test_a_characteristic_in_two_columns_keeps_both_values(formats):
    arrays = read_sdrf(formats / "arrayexpress/E-AFMX-1.sdrf.txt.gz")
    assert arrays["OrganismPart"][0] == "brain; frontal cortex"
    for wanted in ("brain", "frontal cortex"):
        assert "E-AFMX-1:s2" in set(
            choose_samples(arrays, {"keep": {"tissue": [wanted]}})["sample"]
        )


@pytest.fixture
def sequenced(formats, server):
    places = {
        "series_matrix": "series/{stem}nnn/{name}/matrix",
        "NCBI": "rnaseq_counts/{stem}nnn",
        "Lactation": "series/{stem}nnn/{name}/suppl",
    }
    for path in (formats / "geo").glob("GSE*"):
        (place,) = (place for word, place in places.items() if word in path.name)
        server.answers[
            f"/geo/{place.format(stem=path.name[:5], name=path.name[:8])}/{path.name}"
        ] = path.read_bytes()


def as_dataset(folder, request, files):
    for name, table in zip(("counts", "samples"), archive_tables(request, files), strict=True):
        write_tsv(table, folder / f"{name}.tsv")
    return dataset_of(folder, method="c3d", expression="counts.tsv", samples="samples.tsv")


def test_a_sequencing_series_takes_the_counts_of_ncbi(sequenced, files, tmp_path):
    dataset = as_dataset(tmp_path, {"accession": "GSE52778", "subject": "cell line"}, files)
    assert dataset.samples["treatment"].value_counts().tolist() == [4] * 4
    assert dataset.samples["subject"].nunique() == 4
    (matrix,) = dataset.matrices.values()
    # FKBP5 is the best-known response to dexamethasone.
    by_treatment = matrix.loc["2289"].groupby(dataset.samples["treatment"].to_numpy()).mean()
    assert by_treatment["Dexamethasone"] - by_treatment["Untreated"] > 3


def test_without_those_counts_the_files_are_listed_and_one_can_be_used(sequenced, files, tmp_path):
    request, file = (
        {"accession": "GSE60450", "condition": "immunophenotype"},
        "GSE60450_Lactation-GenewiseCounts.txt.gz",
    )
    with pytest.raises(InputError, match=f"Set `file`.*{file}, GSE60450_RAW.tar"):
        archive_tables(request, files)
    dataset = as_dataset(tmp_path, request | {"file": file}, files)
    samples = dataset.samples.set_index("sample")
    assert len(samples) == 12
    described = samples.loc[
        "MCL1-DG_BC2CTUACXX_ACTTGA_L002_R1", ["condition", "developmental stage"]
    ]
    assert described.tolist() == ["basal cell population", "virgin"]
