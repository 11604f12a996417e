import bz2
import gzip
import io
import lzma
import tarfile

import numpy as np
import pytest

from affymetrix_files import simulate_layout, write_cdf_package
from crossmod.archives.cdf import package_name, read_cdf_package
from crossmod.errors import InputError

LAYOUT = {"b_at": [7, 0, 3], "AFFX-r2/5_at": [695_555], "a_at": [2, 7]}


@pytest.fixture
def package(tmp_path):
    return write_cdf_package(tmp_path / "chip.tar.gz", "chipcdf", LAYOUT)


def repack(package, change, member="chipcdf/data/chipcdf.rda"):
    with tarfile.open(package) as archive:
        content = change(gzip.decompress(archive.extractfile("chipcdf/data/chipcdf.rda").read()))
    with tarfile.open(package, "w:gz") as archive:
        entry = tarfile.TarInfo(member)
        entry.size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    return package


def as_version_3(rda):
    return b"RDX3" + rda[4:19] + b"\0\0\0\5UTF-8" + rda[19:]


@pytest.mark.parametrize(
    ("chip", "name"),
    [("RAE230A", "rae230acdf"), ("Rat230_2", "rat2302cdf"), ("HG-U133_Plus_2", "hgu133plus2cdf")],
)
def test_package_name(chip, name):
    assert package_name(chip) == name


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, as_version_3])
def test_reads_sorted_probe_sets_with_zero_based_cells(package, pack):
    layout = read_cdf_package(repack(package, pack))
    assert layout.probe_sets == ["AFFX-r2/5_at", "a_at", "b_at"]
    assert layout.starts.tolist() == [0, 1, 3, 6]
    assert layout.cells.tolist() == [695_555, 2, 7, 7, 0, 3]


def test_reads_every_probe_set_of_a_larger_chip(tmp_path):
    expected = simulate_layout(200, 2000, sizes=(11, 20))
    layout = read_cdf_package(write_cdf_package(tmp_path / "a.tar.gz", "acdf", expected))
    assert layout.probe_sets == list(expected)
    assert np.array_equal(layout.cells, np.concatenate(list(expected.values())))


def test_a_web_page_is_shown(package):
    package.write_text("<html>Not found</html>")
    with pytest.raises(InputError, match=r"expected a Bioconductor CDF.*<html>Not found"):
        read_cdf_package(package)


def test_truncated_packages_are_refused(package):
    content = package.read_bytes()
    for size in range(0, len(content), 13):
        package.write_bytes(content[:size])
        with pytest.raises(InputError, match="expected a Bioconductor CDF"):
            read_cdf_package(package)


@pytest.mark.parametrize(
    ("change", "member", "message"),
    [
        (bytes, "other/R/code.R", r"it holds \['other/R/code.R'\]"),
        (lambda rda: rda[:-40], "a/data/a.rda", "ends at byte"),
        (lambda rda: b"RDA2\nA\n", "a/data/a.rda", "begins b'RDA2"),
        (lambda rda: rda[:19] + b"\0\0\0\xfe", "a/data/a.rda", "no environment"),
    ],
)
def test_other_contents_are_refused(package, change, member, message):
    with pytest.raises(InputError, match=message):
        read_cdf_package(repack(package, change, member))


@pytest.mark.parametrize("cells", [[], [np.nan], [-1]])
def test_a_probe_set_needs_cells(tmp_path, cells):
    with pytest.raises(InputError, match="'a_at' has the PM cells"):
        read_cdf_package(write_cdf_package(tmp_path / "a.tar.gz", "acdf", {"a_at": cells}))
