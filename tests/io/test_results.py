import numpy as np
import pytest

from crossmod.io.results import load_batches


@pytest.mark.parametrize("runs", [2, 4, 7, 9])
def test_batches_are_joined_up_to_the_runs_asked_for(tmp_path, runs):
    labels, costs = np.arange(21, dtype=np.int32).reshape(7, 3), np.arange(7.0)
    paths = [tmp_path / f"{first}.npz" for first in (0, 3, 6)]
    for path, first in zip(paths, (0, 3, 6), strict=True):
        np.savez(path, labels=labels[first : first + 3], costs=costs[first : first + 3])
    joined = load_batches(paths, runs)
    np.testing.assert_array_equal(joined["labels"], labels[:runs], strict=True)
    np.testing.assert_array_equal(joined["costs"], costs[:runs], strict=True)
