import numpy as np
import pytest

from crossmod.orthoclust.runs import Runs, load_runs


@pytest.mark.parametrize("count", [2, 4, 7])
def test_batches_are_joined_up_to_the_runs_asked_for(tmp_path, count):
    whole = Runs(
        np.arange(21, dtype=np.int32).reshape(7, 3), np.arange(7.0), np.arange(7), np.ones(7)
    )
    paths = [tmp_path / f"{first}.npz" for first in (0, 3, 6)]
    for path, first in zip(paths, (0, 3, 6), strict=True):
        np.savez(path, **{key: own[first : first + 3] for key, own in whole._asdict().items()})
    for joined, expected in zip(load_runs(paths, count), whole, strict=True):
        np.testing.assert_array_equal(joined, expected[:count], strict=True)
