"""The checkout, the installed package, a Snakemake module and the API give the same modules."""

import shutil
import subprocess
import sys

import pytest

import crossmod
from crossmod.home import PACKAGE
from crossmod.store import write_tsv
from running import ROOT, rules_in, run_workflow
from small_studies import CONDITIONS, SPECIES, conditions_study, species_study

TABLES = ["results/pets/modules.tsv", "results/organs/modules.tsv"]
STUDIES = ["--config", "studies=[pets.yaml,organs.yaml]"]
IMPORTING = """
module crossmod:
    snakefile: {snakefile!r}
    config: {{"studies": ["pets.yaml", "organs.yaml"], "pathvars": {{"results": "coexpression"}}}}

use rule * from crossmod as crossmod_*
"""


def with_studies(folder):
    species_study(folder, runs_per_job=4)
    conditions_study(folder)
    return folder


def contents(folder, tables=TABLES):
    return [(folder / table).read_bytes() for table in tables]


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    folder = with_studies(tmp_path_factory.mktemp("local"))
    run_workflow(folder, *TABLES, *STUDIES)
    return contents(folder)


@pytest.fixture(scope="module")
def installed(tmp_path_factory, local):
    """Install a wheel without its dependencies, and give the options that run its command."""
    folder = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True)
    site = folder / "site"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site]
    subprocess.run([*install, *folder.glob("*.whl")], check=True)
    # The local run's machine code spares a second compilation; numba checks that it still fits.
    for kernel in PACKAGE.rglob("*.nb[ic]"):
        shutil.copy(kernel, site / "crossmod" / kernel.relative_to(PACKAGE))
    return {"command": [site / "bin/crossmod"], "PYTHONPATH": str(site)}


def test_the_installed_command_gives_the_same_modules(local, installed, tmp_path):
    run_workflow(with_studies(tmp_path), *STUDIES, **installed)
    assert contents(tmp_path) == local


def test_the_wheel_holds_what_every_target_and_the_cluster_profile_need(installed, tmp_path):
    on_cluster = ["--dry-run", "--verbose", "--profile", "profiles/slurm"]
    planned = run_workflow(tmp_path, "all", "papers", "archives", *on_cluster, **installed)
    assert {"anneal", "describe_worm_fly", "download", "score_claims"} <= set(rules_in(planned))


def test_another_workflow_can_import_this_one(local, tmp_path):
    snakefile = str(ROOT / "workflow/Snakefile")
    (with_studies(tmp_path) / "Snakefile").write_text(IMPORTING.format(snakefile=snakefile))
    tables = [table.replace("results", "coexpression") for table in TABLES]
    snakemake = [sys.executable, "-m", "snakemake"]
    assert "crossmod_anneal" in rules_in(run_workflow(tmp_path, *tables, command=snakemake))
    assert contents(tmp_path, tables) == local
    rest = rules_in(run_workflow(tmp_path, "crossmod_all", "--dry-run", command=snakemake))
    assert "crossmod_describe_pets" in rest
    assert "crossmod_anneal" not in rest


def test_the_api_gives_the_same_bytes(local, tmp_path):
    networks = {name: crossmod.coexpression_network(x) for name, x in SPECIES.expression.items()}
    write_tsv(crossmod.cluster_species(networks, SPECIES.orthologs, runs=4).modules, tmp_path / "a")
    write_tsv(crossmod.cluster_conditions(CONDITIONS.expression).modules, tmp_path / "b")
    assert contents(tmp_path, ["a", "b"]) == local
