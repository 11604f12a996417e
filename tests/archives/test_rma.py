import gzip
import re
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from affymetrix_files import (
    FORMATS,
    rma_of_files,
    simulate_arrays,
    simulate_layout,
    write_cdf_package,
    write_study,
)
from conftest import folder_named_by
from crossmod.archives.rma import _median, rma
from crossmod.errors import InputError

STUDY = {"side": 48, "probe_sets": 90, "arrays": 14, "sizes": (11, 1, 2, 16, 20, 69)}
ANSWERS = Path(__file__).with_name("affy_answers.tsv")
STARTS = np.arange(0, 10_001, 10)


def arrays(count):
    return simulate_arrays(100, simulate_layout(100, 1000, sizes=(10,)), count)


def perfect_matches(cdf_text):
    """In a text CDF, a PM probe's base is the complement of the target's."""
    layout = {}
    for line in re.findall(r"^Cell\d+=(.*\tcontrol\t.*)", cdf_text, re.MULTILINE):
        fields = line.split("\t")
        if fields[8] + fields[9] in {"AT", "TA", "CG", "GC"}:
            layout.setdefault(fields[4], []).append(int(fields[11]))
    return layout


@pytest.mark.parametrize("format", FORMATS)
def test_matches_affy_on_a_simulated_study(tmp_path, format):
    expression = rma_of_files(*write_study(tmp_path, format, **STUDY))
    np.testing.assert_allclose(expression, np.loadtxt(ANSWERS), rtol=0, atol=1e-7)


@pytest.mark.parametrize("format", ["v3_text", "v4_binary", "calvin"])
def test_matches_affy_on_real_arrays(tmp_path, format):
    folder = folder_named_by("CROSSMOD_FORMATS") / "affymetrix"
    cdf = gzip.decompress((folder / "cdf_text/Test3.CDF.gz").read_bytes()).decode()
    package = write_cdf_package(tmp_path / "test3.tar.gz", "test3cdf", perfect_matches(cdf))
    expression = rma_of_files(package, sorted((folder / format).glob("Test3-*")))
    expected = pd.read_csv(folder / "reference/Test3_rma.tsv.gz", sep="\t", index_col=0)
    np.testing.assert_allclose(expression, expected.sort_index(), rtol=0, atol=1e-6)


@given(st.lists(st.integers(-8, 8).map(float), min_size=1, max_size=40))
def test_median_is_numpys(values):
    assert _median(np.array(values), np.empty((2, len(values)))) == np.median(values)


def test_inputs_are_kept():
    inputs = np.array(list(arrays(5)))
    before = inputs.copy()
    rma(inputs, STARTS, count=5)
    assert np.array_equal(inputs, before)


def test_arrays_are_not_all_held_at_once():
    rma(arrays(1), STARTS, count=1)  # compiles
    tracemalloc.start()
    rma(arrays(200), STARTS, count=200)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 200 * STARTS[-1] * np.dtype(float).itemsize


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (np.full(10_000, 50.0), "too uniform"),
        (np.arange(9.0), "expected 10,000 finite intensities, found 9"),
        (np.r_[np.nan, np.arange(9999)], "found 9,999"),
    ],
)
def test_an_unusable_array_is_named(bad, message):
    with pytest.raises(InputError, match=f"Array 2 of 2: .*{message}"):
        rma([*arrays(1), bad], STARTS, count=2)


@pytest.mark.parametrize("count", [1, 3])
def test_a_wrong_count_is_refused(count):
    with pytest.raises(ValueError, match=r"longer|shorter"):
        rma(arrays(2), STARTS, count=count)
