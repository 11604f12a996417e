from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from crossmod.stats.fdr import false_discovery_rates

ANSWERS = pd.read_csv(Path(__file__).with_name("fdrtool_answers.tsv"), sep="\t")


@pytest.mark.parametrize("scale", [1, 1e-5])
@pytest.mark.parametrize("case", ANSWERS["case"].unique())
def test_matches_r_at_any_scale(case, scale):
    expected = ANSWERS[ANSWERS["case"] == case]
    rates = false_discovery_rates(expected["x"] * scale)
    assert_allclose(rates.q_values, expected["q"], rtol=1e-4, atol=1e-10)


def test_pure_noise_gives_its_own_scale_and_no_discovery():
    rates = false_discovery_rates(np.random.default_rng(0).normal(0, 2, 20_000))
    assert rates.null_parameter == pytest.approx(2, rel=0.02)
    assert rates.q_values.min() > 0.05


def test_finds_a_known_signal_and_controls_its_error():
    statistics = np.random.default_rng(0).normal(np.repeat([0, 8], [19_000, 1_000]), 2)
    rates = false_discovery_rates(statistics)
    # Signal below the cutoff widens the fitted null, so the estimate errs on the safe side.
    assert 0.95 <= rates.null_share < 1
    called = np.flatnonzero(rates.q_values <= 0.1)
    assert len(called) > 500
    assert np.mean(called < 19_000) < 0.11


@pytest.mark.parametrize("statistics", [np.zeros(50), np.ones(50), np.linspace(5, 6, 50)])
def test_degenerate_statistics_give_valid_rates(statistics):
    q_values = false_discovery_rates(statistics).q_values
    assert ((q_values >= 0) & (q_values <= 1)).all()
