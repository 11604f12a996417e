import pandas as pd
import pytest

import crossmod
from crossmod.defaults import HELD_OUT_RUNS
from crossmod.store import read_tsv
from loopback import serving
from running import rules_in, run_workflow
from small_studies import CONDITIONS, SPECIES, conditions_study, species_study


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    species_study(folder, runs_per_job=4)
    conditions_study(folder)
    return folder, run_workflow(folder, "--config", "studies=[pets.yaml,organs.yaml]")


def test_only_the_named_studies_run(finished):
    folder, output = finished
    assert {path.name for path in (folder / "results").iterdir()} == {"pets", "organs"}
    assert rules_in(output).count("anneal") == 1 + HELD_OUT_RUNS // 4


def test_the_api_gives_the_same_modules(finished):
    results = finished[0] / "results"
    networks = {name: crossmod.coexpression_network(x) for name, x in SPECIES.expression.items()}
    across_species = crossmod.cluster_species(networks, SPECIES.orthologs, runs=4)
    pd.testing.assert_frame_equal(read_tsv(results / "pets/modules.tsv"), across_species.modules)
    across_conditions = crossmod.cluster_conditions(CONDITIONS.expression)
    assert len(across_conditions.summary) == 1
    pd.testing.assert_frame_equal(
        read_tsv(results / "organs/modules.tsv"), across_conditions.modules
    )


def test_cores_and_batching_change_nothing(finished, tmp_path):
    species_study(tmp_path, runs_per_job=12)
    output = run_workflow(
        tmp_path, "results/pets/runs.tsv", "--config", "studies=pets.yaml", cores=1
    )
    assert rules_in(output).count("anneal") == 3
    for table in ("results/pets/modules.tsv", "results/pets/runs.tsv"):
        assert (tmp_path / table).read_bytes() == (finished[0] / table).read_bytes()


def test_raising_the_runs_keeps_the_finished_ones(finished):
    folder = finished[0]
    species_study(folder, runs=12, runs_per_job=4)
    planned = rules_in(run_workflow(folder, "--dry-run", "--config", "studies=pets.yaml"))
    assert planned.count("anneal") == 2
    assert "build_graph" not in planned


def test_an_input_may_be_a_url_and_a_failed_download_can_be_resumed(tmp_path):
    with serving() as server:
        species_study(tmp_path, orthologs=[f"{server.url}/pairs.tsv"])
        arguments = ["results/pets/input_summary.tsv", "--config", "studies=pets.yaml"]
        output = run_workflow(tmp_path, *arguments, succeeds=False)
        assert f"Could not download {server.url}/pairs.tsv" in output
        server.answers["/pairs.tsv"] = (tmp_path / "orthologs.tsv").read_bytes()
        run_workflow(tmp_path, *arguments)
    counts = read_tsv(tmp_path / arguments[0]).set_index("finding")["count"]
    assert counts["pairs of cat and dog"] == len(SPECIES.orthologs[0])
