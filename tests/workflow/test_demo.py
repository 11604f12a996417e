import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from crossmod.store import read_tsv
from running import rules_in, run_workflow


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    run_workflow(folder)
    return folder


def test_species_modules_are_the_planted_ones(demo):
    truth = read_tsv(demo / "resources/datasets/simulated_species/truth.tsv")
    modules = read_tsv(demo / "results/demo_species/modules.tsv")
    both = truth.merge(modules, on=["species", "gene"], suffixes=("_planted", ""))
    assert len(both) == len(modules)
    planted = both[both["module_planted"] > 0]
    assert adjusted_rand_score(planted["module_planted"], planted["module"]) > 0.95
    kinds = read_tsv(demo / "results/demo_species/module_summary.tsv").set_index("module")["kind"]
    assert (planted["module"].map(kinds) == planted["kind"]).mean() > 0.95


def test_condition_modules_are_the_planted_ones(demo):
    truth = read_tsv(demo / "resources/datasets/simulated_conditions/truth.tsv")
    modules = read_tsv(demo / "results/demo_conditions/modules.tsv")
    summary = read_tsv(demo / "results/demo_conditions/module_summary.tsv").set_index("module")
    assert len(summary) == truth["module"].nunique()
    for _, planted in truth.groupby("module"):
        genes = set(planted["gene"])
        best = modules["module"][modules["gene"].isin(genes)].mode()[0]
        found = set(modules["gene"][modules["module"] == best])
        assert len(genes & found) / len(genes | found) > 0.85
        assert set(summary["conditions"][best].split(",")) == set(planted["condition"])


def test_only_the_planted_trait_follows_a_module(demo):
    tests = read_tsv(demo / "results/demo_conditions/tables/module_traits.tsv")
    found = tests[tests["q_value"] <= 0.05]
    assert list(zip(found["module"], found["trait"], strict=True)) == [(1, "weight")] * 4


def test_every_figure_comes_as_png_and_pdf(demo):
    files = pd.DataFrame(
        [
            (path.with_suffix(""), path.read_bytes()[:4])
            for path in demo.glob("results/*/figures/*.*")
        ]
    )
    assert len(files) >= 4
    assert all(set(kinds) == {b"\x89PNG", b"%PDF"} for _, kinds in files.groupby(0)[1])


def test_a_second_run_does_nothing(demo):
    output = run_workflow(demo)
    assert "Nothing to be done" in output
    assert not rules_in(output)
