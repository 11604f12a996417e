"""Whole runs of the workflow and first calls of the API, with and without compiled kernels."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from crossmod.simulation.conditions import Planted, simulate_conditions
from crossmod.simulation.species import simulate_species
from harness import Row, timed
from workflow_runs import beside_first_release, run_workflow, write_conditions, write_species

FIRST_CALLS = {
    "networks and cluster_species, 2 x 1,200 genes": """
from crossmod.simulation.species import simulate_species
data = simulate_species(["a", "b"], seed=23)
networks = {name: crossmod.coexpression_network(x) for name, x in data.expression.items()}
crossmod.cluster_species(networks, data.orthologs)
""",
    "cluster_conditions, 2,000 genes x 30 x 3": """
from crossmod.simulation.conditions import Planted, simulate_conditions
planted = [Planted(0.5, dict.fromkeys("ab", range(200)))]
data = simulate_conditions(dict.fromkeys("abc", 30), planted, genes=2000, seed=24)
crossmod.cluster_conditions(data.expression)
""",
}


def two_species(folder: Path) -> None:
    data = simulate_species(["first", "second"], genes=20_377, samples=33, seed=21)
    data.expression["second"] = data.expression["second"].iloc[:13_623, :30]
    write_species(folder, data.expression, data.orthologs)


def seven_tissues(folder: Path) -> None:
    names = [f"tissue{number}" for number in range(7)]
    planted = [
        Planted(0.5, dict.fromkeys(names[: 1 + at % 7], range(300 * at, 300 * at + 200)))
        for at in range(10)
    ]
    data = simulate_conditions(dict.fromkeys(names, 29), planted, genes=15_000, seed=22)
    write_conditions(folder, data.expression)


def first_call(task: str, program: str, kernels: Path) -> Iterator[Row]:
    command = [sys.executable, "-c", f"import crossmod{program}"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(kernels)}
    for state in ("cold", "warm"):
        timing = timed(lambda: subprocess.run(command, env=environment, check=True))
        yield Row(f"a new Python, {task}, {state}", "s", timing.wall)


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:

        def new_folder() -> Path:
            return Path(tempfile.mkdtemp(dir=scratch))

        for task, program in FIRST_CALLS.items():
            yield from first_call(task, program, new_folder())
        kernels, demo = str(new_folder()), new_folder()
        yield from run_workflow("the demo, cold", demo, NUMBA_CACHE_DIR=kernels)
        yield from run_workflow("the demo, with nothing to do", demo, NUMBA_CACHE_DIR=kernels)
        yield from run_workflow("the demo, warm", new_folder(), NUMBA_CACHE_DIR=kernels)
        for task, write in [
            ("two species, 20,377 and 13,623 genes", two_species),
            ("seven tissues, 15,000 genes x 29", seven_tissues),
        ]:
            write(folder := new_folder())
            # The first round compiles the first release's kernels.
            list(beside_first_release(task, folder))
            shutil.rmtree(folder / "results")
            yield from beside_first_release(task, folder)
