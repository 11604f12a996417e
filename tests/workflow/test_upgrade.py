"""A results folder of the first release is brought up to date, and loses no table or column."""

import subprocess
from importlib import import_module

import pytest

from crossmod.analyses.jobs import RETIRED
from releases import first_release
from running import SNAKEMAKE, run_workflow

DOCUMENTED_IMPORTS = {
    "crossmod": "cluster_conditions cluster_species coexpression_network InputError",
    "crossmod.baselines.diffcoex": "differential_modules",
    "crossmod.baselines.tree_cut": "cut_tree",
    "crossmod.baselines.wgcna": (
        "consensus_modules consensus_trees modules_from_tree scale_free_power"
    ),
    "crossmod.c3d.cluster": "cluster_conditions",
    "crossmod.c3d.edges": "module_edges",
    "crossmod.simulation.species": "simulate_species",
}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    try:
        return first_release(tmp_path_factory.mktemp("release"))
    except subprocess.CalledProcessError:
        pytest.skip("This checkout lacks the history that holds the first release")


def results_in(folder):
    """Give each result, with its columns if it is a table."""
    paths = [
        path for path in folder.glob("results/**/*.*") if not {"work", "pages"} & {*path.parts}
    ]
    return {
        path: set(path.read_text().partition("\n")[0].split("\t"))
        if path.suffix == ".tsv"
        else set()
        for path in paths
        if not path.name.startswith((".", "module_")) or not path.stem[-1].isdigit()
    }


def test_the_same_command_brings_the_old_demo_up_to_date(release, tmp_path):
    old_studies = [
        release / f"config/studies/demo_{name}.yaml" for name in ("species", "conditions")
    ]
    arguments = ["--config", f"studies={[str(path) for path in old_studies]}"]
    run_workflow(tmp_path, *arguments, command=[*SNAKEMAKE[:-1], release / "Snakefile"])
    before, results = results_in(tmp_path), tmp_path / "results/demo_species"
    (results / "tables/my notes.tsv").write_text("mine")
    run_workflow(tmp_path, *arguments)
    after = results_in(tmp_path)
    assert len(before) > 100
    lost = {path.name for path in before.keys() - after.keys() if path.name[0] != "."}
    # The default test of replication is another, with no such null.
    assert lost == {"replication_null.tsv"}
    # The refined search has no rounds any more.
    assert set().union(*(before.get(path, set()) - after[path] for path in after)) == {"search"}
    assert "q_value" in after[results / "module_summary.tsv"]
    assert (results / "report.html").exists()
    assert (results / "tables/my notes.tsv").read_text() == "mine"
    assert not [path for path in RETIRED if (results / path).exists()]


def test_every_study_file_of_the_first_release_is_still_valid(release, tmp_path):
    studies = [str(path) for path in release.glob("config/studies/*.yaml")]
    planned = run_workflow(tmp_path, "--dry-run", "--config", f"studies={studies}")
    assert planned.count("rule write_report:") == len(studies) == 13


@pytest.mark.parametrize(("module", "names"), DOCUMENTED_IMPORTS.items())
def test_the_documented_imports_stay(module, names):
    assert all(callable(getattr(import_module(module), name)) for name in names.split())
