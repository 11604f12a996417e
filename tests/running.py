"""Run the workflow as a user does."""

import os
import re
import subprocess
import sys
from pathlib import Path

from crossmod.analyses.declaration import table_path
from crossmod.store import read_tsv

ROOT = Path(__file__).parents[1]
SNAKEMAKE = [sys.executable, "-m", "snakemake", "--snakefile", str(ROOT / "Snakefile")]
CROSSMOD = [ROOT / "run"]


def run_workflow(folder, *arguments, cores=2, command=SNAKEMAKE, succeeds=True, **environment):
    """Run in `folder`, and give what the user would see."""
    inherited = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    finished = subprocess.run(
        [*command, *map(str, arguments), "--cores", str(cores)],
        cwd=folder,
        env=inherited | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1800,
    )
    assert (finished.returncode == 0) == succeeds, finished.stdout
    return finished.stdout


def rules_in(output):
    """List the rule of each job in Snakemake's output."""
    names = re.findall(r"^(?:local)?rule (\w+):", output, re.MULTILINE)
    return sorted(name for name in names if name not in {"all", "default"})


def table_of(folder, study, name):
    return read_tsv(folder / "results" / study / table_path(name))


def gene_sets(modules):
    return {key: set(own) for key, own in modules.query("module > 0").groupby("module")["gene"]}
