import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import false_discovery_control

from crossmod.stats.step_up import benjamini_hochberg


@pytest.mark.parametrize("shape", [0, 1, 500, (7, 200)])
def test_q_values_are_scipys_even_with_ties(shape):
    p_values = (np.random.default_rng(0).random(shape) ** 4).round(3)
    assert_allclose(benjamini_hochberg(p_values), false_discovery_control(p_values, axis=-1))


def test_a_missing_p_value_is_no_test():
    assert_allclose(benjamini_hochberg([0.01, np.nan, 0.04]), [0.02, np.nan, 0.04])
