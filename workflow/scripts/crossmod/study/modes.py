"""The defaults that depend on a study's `mode`, for the workflow and the Python API alike."""

from typing import Any

ORTHOCLUST_DEFAULTS: dict[str, dict[str, Any]] = {
    "refined": {"runs": 64, "threshold": 0.94, "min_size": 5, "cohesion": 0.05},
    "paper": {"runs": 32, "threshold": 0.95, "min_size": 16, "cohesion": 0},
}
HELD_OUT_RUNS = 16
# The values among which `kappa: auto` chooses, and that the kappa scan shows.
KAPPAS = [0, 0.5, 1, 2, 3, 4, 6, 10]
