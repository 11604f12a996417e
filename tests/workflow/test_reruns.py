"""What runs again after a kill, or after a change of settings, inputs or code."""

import base64
import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

import numpy as np
import pytest

from running import ROOT, SNAKEMAKE, rules_in, run_workflow, table_of
from small_studies import CONDITIONS, conditions_study, species_study

RESULTS = [
    "results/pets/input_summary.tsv",
    "results/pets/modules.tsv",
    "results/pets/runs.tsv",
    "results/pets/figures/module_sizes.png",
    "results/organs/modules.tsv",
]
ARGUMENTS = [*RESULTS, "--config", "studies=[pets.yaml,organs.yaml]"]
FROM_CONSENSUS = {"species_modules_pets", "describe_pets"}
FROM_ANNEALING = {"anneal", *FROM_CONSENSUS}
FROM_READING = {"read_dataset", "check_inputs", "build_graph", *FROM_ANNEALING}


def with_studies(folder):
    species_study(folder)
    conditions_study(folder)
    return folder


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = with_studies(tmp_path_factory.mktemp("finished"))
    run_workflow(folder, *ARGUMENTS)
    return folder


def unfinished_files(folder):
    markers = folder.glob(".snakemake/incomplete/*")
    names = [marker.name for marker in markers if not marker.name.startswith((".", "tmp"))]
    return [folder / base64.urlsafe_b64decode(name).decode() for name in names]


@contextmanager
def frozen_at(rule, folder):
    """Start a run, freeze it within a job of `rule`, and afterwards kill it without warning."""
    with subprocess.Popen(
        [*SNAKEMAKE, *ARGUMENTS, "--cores", "1"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as run:
        try:
            assert any(line.endswith(f"rule {rule}:\n") for line in run.stdout)
            while run.poll() is None and not unfinished_files(folder):
                time.sleep(0.01)
            os.killpg(run.pid, signal.SIGSTOP)
            yield
        finally:
            os.killpg(run.pid, signal.SIGKILL)


def test_a_run_killed_again_and_again_resumes_to_the_same_results(finished, tmp_path):
    with_studies(tmp_path)
    for rule in ["read_dataset", "anneal", "species_modules_pets"]:
        with frozen_at(rule, tmp_path):
            assert list(tmp_path.glob(".snakemake/locks/*.lock"))
            for path in unfinished_files(tmp_path):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(b"PK\x03\x04 half written")
    last = rules_in(run_workflow(tmp_path, *ARGUMENTS))
    assert "species_modules_pets" in last
    assert "anneal" not in last
    for result in RESULTS[1:]:
        assert (tmp_path / result).read_bytes() == (finished / result).read_bytes()
    assert b"half written" not in (tmp_path / RESULTS[0]).read_bytes()


def test_a_live_run_keeps_its_lock(tmp_path):
    with frozen_at("read_dataset", with_studies(tmp_path)):
        assert "cannot be locked" in run_workflow(tmp_path, *ARGUMENTS, succeeds=False)


@contextmanager
def appended(path, text):
    before, times = path.read_bytes(), path.stat()
    path.write_bytes(before + text.encode())
    try:
        yield
    finally:
        path.write_bytes(before)
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))


@pytest.mark.parametrize(
    ("file", "line", "expected"),
    [
        ("pets.yaml", "# a comment", set()),
        ("pets.yaml", "threshold: 0.7", FROM_CONSENSUS),
        ("pets.yaml", "seed: 1", FROM_ANNEALING),
        ("organs.yaml", "max_p: 0.01", {"condition_modules_organs"}),
        ("orthologs.tsv", "one\tmore", FROM_READING),
        ("liver.tsv", "", {"read_dataset", "condition_modules_organs"}),
    ],
)
def test_a_changed_setting_or_input_reruns_what_depends_on_it(finished, file, line, expected):
    with appended(finished / file, f"{line}\n"):
        assert set(rules_in(run_workflow(finished, *ARGUMENTS, "--dry-run"))) == expected


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    for name in ("workflow", "config", "envs", "resources"):
        made = shutil.ignore_patterns(
            "__pycache__", *["downloads", "datasets"] * (name == "resources")
        )
        shutil.copytree(ROOT / name, folder / name, ignore=made)
    return folder


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("baselines/isorank.py", set()),
        ("analyses/sizes.py", {"describe_pets"}),
        ("c3d/search.py", {"condition_modules_organs", "describe_pets"}),
        ("orthoclust/moves.py", {"condition_modules_organs", *FROM_READING - {"read_dataset"}}),
    ],
)
def test_changed_package_code_reruns_what_imports_it(finished, copy, file, expected):
    command = [*SNAKEMAKE[:-1], copy / "workflow/Snakefile"]
    with appended(copy / "workflow/scripts/crossmod" / file, "EDITED = True\n"):
        planned = run_workflow(finished, *ARGUMENTS, "--dry-run", command=command)
    assert set(rules_in(planned)) == expected


def test_an_input_problem_is_shown_once_and_without_a_traceback(tmp_path):
    with appended(with_studies(tmp_path) / "cat.tsv", "late" + "\toops" * 20 + "\n"):
        arguments = ["--config", "studies=pets.yaml", "--retries", "2"]
        output = run_workflow(tmp_path, *arguments, succeeds=False)
    assert output.count("cat.tsv, line 302") == 1
    assert "Traceback" not in output
    assert rules_in(output) == ["read_dataset"]


def test_an_older_file_is_read_and_results_of_a_removed_analysis_go(tmp_path):
    conditions_study(tmp_path, analyses=["differential_expression"])
    run_workflow(tmp_path, "--config", "studies=organs.yaml")
    results = tmp_path / "results/organs"
    gone = ["tables/differential_overlap.tsv", "networks/module_1.graphml"]
    assert all((results / path).exists() for path in gone)
    (results / "tables/mine.tsv").write_text("mine")
    for name, table in CONDITIONS.expression.items():
        path, rng = tmp_path / f"{name}.tsv", np.random.default_rng(len(table.columns))
        (table * 0 + rng.normal(size=table.shape)).to_csv(path, sep="\t")
        os.utime(path, (0, 0))
    conditions_study(tmp_path)
    run_workflow(tmp_path, "--config", "studies=organs.yaml")
    assert table_of(tmp_path, "organs", "modules").empty
    assert not any((results / path).exists() for path in gone)
    assert (results / "tables/mine.tsv").exists()
