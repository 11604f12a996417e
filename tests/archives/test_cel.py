import numpy as np
import pytest

from affymetrix_files import FORMATS, write_cel
from conftest import folder_named_by
from crossmod.archives.cel import read_cel
from crossmod.errors import InputError

GRID = np.arange(600).reshape(20, 30) * 70.5


def written(path, format, grid=GRID):
    return write_cel(path, grid, chip="HG-U133_Plus_2", format=format)


@pytest.fixture
def real():
    return folder_named_by("CROSSMOD_FORMATS") / "affymetrix"


@pytest.mark.parametrize("name", ["a.CEL", "a.CEL.gz"])
@pytest.mark.parametrize("format", FORMATS)
def test_reads_an_oblong_chip(tmp_path, format, name):
    cel = read_cel(written(tmp_path / name, format))
    assert cel[:3] == ("HG-U133_Plus_2", 20, 30)
    assert np.array_equal(cel.intensities, GRID.ravel())


def test_text_cells_are_placed_by_their_coordinates(tmp_path):
    path = written(tmp_path / "a.CEL", "text")
    lines = path.read_text().splitlines()
    lines[30:600] = reversed(lines[30:600])
    path.write_text("\n".join(lines))
    assert np.array_equal(read_cel(path).intensities, GRID.ravel())


@pytest.mark.parametrize("name", ["a.CEL", "a.CEL.gz"])
@pytest.mark.parametrize("format", FORMATS)
def test_truncated_files_are_refused(tmp_path, format, name):
    path = written(tmp_path / name, format)
    content = path.read_bytes()
    for size in range(1, len(content) // 2, 37):
        path.write_bytes(content[:size])
        with pytest.raises(InputError, match=r"a\.CEL.*(expected|complete)"):
            read_cel(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"[CEL]", b"<html>Not found", "expected a text, binary or Calvin.*<html>Not found"),
        (b"\t70.5", b"\t70,5", "expected 600 cells, but after 1 comes .*70,5"),
        (b"  1\t  0\t", b" 99\t  0\t", "after 1 comes b' 99"),
        (b"  1\t  0\t", b"  0\t  0\t", "1 cells have none"),
        (b"Rows=20", b"Rows=2000000000", "expected 60,000,000,000 cells, but after 600"),
        (b".1sq", b"", "expected the chip's name"),
    ],
)
def test_damaged_text_shows_what_came(tmp_path, old, new, message):
    path = written(tmp_path / "a.CEL", "text")
    path.write_bytes(path.read_bytes().replace(old, new, 1))
    with pytest.raises(InputError, match=message):
        read_cel(path)


@pytest.mark.parametrize("format", ["binary", "calvin"])
def test_impossible_intensities_are_refused(tmp_path, format):
    with pytest.raises(InputError, match="2 cells have none"):
        read_cel(written(tmp_path / "a.CEL", format, [1, np.nan, -1, 2]))


@pytest.mark.parametrize("format", ["v4_binary", "calvin"])
def test_real_formats_agree(real, format):
    text, other = (read_cel(real / name / "Test3-1-121502.CEL.gz") for name in ("v3_text", format))
    assert text[:3] == other[:3] == ("Test3", 126, 126)
    assert np.array_equal(text.intensities.astype(np.float32), other.intensities)


def test_real_rat_array_matches_numpys_parser(real):
    path = real / "v3_text/SG2_u34a.CEL.gz"
    cel = read_cel(path)
    assert cel[:3] == ("RG_U34A", 534, 534)
    assert np.array_equal(cel.intensities, np.loadtxt(path, skiprows=24, max_rows=534**2)[:, 2])


@pytest.mark.parametrize("sample", ["GSM306831", "GSM506974"])
def test_real_truncated_files_are_refused(real, sample):
    with pytest.raises(InputError, match=r"expected [\d,]+ cells to reach .* ends at byte"):
        read_cel(real / f"truncated/{sample}.part.CEL.gz")
