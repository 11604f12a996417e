"""Small studies on a real SLURM."""

import os
import re
import shlex

import pytest

from crossmod.defaults import HELD_OUT_RUNS
from crossmod.simulation.conditions import Planted, simulate_conditions
from running import ROOT, SNAKEMAKE, rules_in, run_workflow, table_of
from small_studies import conditions_study, species_study, write_study

# A small test cluster has two CPUs and no accounting, and need not be spared frequent questions.
TEST_CLUSTER = [
    "--max-threads=2",
    "--slurm-status-command=squeue",
    "--slurm-init-seconds-before-status-checks=2",
    "--seconds-between-status-checks=2",
]


pytestmark = pytest.mark.skipif(
    "CROSSMOD_SLURM" not in os.environ,
    reason="CROSSMOD_SLURM is not set: these tests submit jobs to a SLURM cluster",
)


def run_on_cluster(folder, *arguments):
    # The variable holds a command prefix that reaches the cluster, or nothing.
    command = [*shlex.split(os.environ["CROSSMOD_SLURM"]), *SNAKEMAKE]
    profile = ["--profile", ROOT / "profiles/slurm", *TEST_CLUSTER]
    return run_workflow(folder, *arguments, *profile, command=command)


def test_both_methods_give_the_same_modules_as_a_local_run(tmp_path_factory):
    cluster, local = tmp_path_factory.mktemp("cluster"), tmp_path_factory.mktemp("local")
    for folder in (cluster, local):
        species_study(folder)
        conditions_study(folder)
    studies = ["--config", "studies=[pets.yaml,organs.yaml]"]
    output = run_on_cluster(cluster, *studies)

    submitted = re.findall(r"^rule (\w+):", output, re.MULTILINE)
    assert submitted.count("anneal") == 4 + HELD_OUT_RUNS
    assert output.count("has been submitted with SLURM jobid") == len(submitted)
    assert "check_inputs" in set(rules_in(output)) - set(submitted)

    tables = [path.relative_to(cluster) for path in cluster.glob("results/*/modules.tsv")]
    assert len(tables) == 2
    run_workflow(local, *tables, *studies)
    for table in tables:
        assert (cluster / table).read_bytes() == (local / table).read_bytes()


def test_a_job_that_is_killed_for_memory_is_retried_with_more(tmp_path):
    """The cluster must enforce memory. The job needs over 200 MB, and first asks for 150."""
    planted = [Planted(0.6, dict.fromkeys("ab", range(100)))]
    for name, table in simulate_conditions(
        {"a": 60, "b": 60}, planted, genes=20_000
    ).expression.items():
        table.round(3).to_csv(tmp_path / f"{name}.tsv", sep="\t")
    write_study(tmp_path / "large.yaml", {"method": "c3d", "conditions": ["a.tsv", "b.tsv"]})
    starved = ["--set-resources", "condition_modules_large:mem_mb=150*4**(attempt-1)"]
    output = run_on_cluster(
        tmp_path, "results/large/modules.tsv", *starved, "--config", "studies=large.yaml"
    )
    assert rules_in(output).count("condition_modules_large") == 2
    assert len(table_of(tmp_path, "large", "module_summary")) == 1
