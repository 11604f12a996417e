"""The `crossmod` command: its help, its refusals and `init`."""

import subprocess

import pytest

import crossmod
from crossmod.study.files import read_study
from running import CROSSMOD, gene_sets, run_workflow, table_of
from small_studies import CONDITIONS, conditions_study, load_study, species_study


def say(folder, *arguments):
    finished = subprocess.run([*CROSSMOD, *arguments], cwd=folder, capture_output=True, text=True)
    return finished.returncode, finished.stdout + finished.stderr


def test_help_and_version_are_our_own(tmp_path):
    assert say(tmp_path, "--version") == (0, f"crossmod {crossmod.__version__}\n")
    assert len(say(tmp_path, "--help")[1].splitlines()) < 40
    assert "--rerun-triggers" in say(tmp_path, "--snakemake-help")[1]


@pytest.mark.parametrize(
    ("settings", "arguments", "cause"),
    [
        ({"kapa": 2}, [], "Did you mean 'kappa'?"),
        ({"orthologs": ["cat.tsv"]}, [], "cat.tsv"),
        ({}, ["--corse", "2"], "unrecognized arguments: --corse"),
    ],
)
def test_a_mistake_is_one_short_message(tmp_path, settings, arguments, cause):
    code, output = say(tmp_path, species_study(tmp_path, **settings), *arguments)
    assert code == 1
    assert cause in output
    assert len(output.splitlines()) <= 4


def test_init_drafts_a_study_of_conditions_that_runs(tmp_path):
    conditions_study(tmp_path).unlink()
    assert say(tmp_path, "init")[0] == 0
    run_workflow(tmp_path, "results/study/modules.tsv", "study.yaml", command=CROSSMOD)
    assert gene_sets(table_of(tmp_path, "study", "modules")) == gene_sets(CONDITIONS.truth)
    draft = (tmp_path / "study.yaml").read_text()
    assert "exists already" in say(tmp_path, "init")[1]
    assert (tmp_path / "study.yaml").read_text() == draft


def test_init_tells_species_from_their_orthologs(tmp_path):
    species_study(tmp_path).unlink()
    say(tmp_path, "init")
    dataset, _ = load_study(read_study(tmp_path / "study.yaml").settings)
    assert dataset.groups == ["cat", "dog"]
    assert len(dataset.orthologs[0]) > 50
