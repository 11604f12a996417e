"""Each analysis' table, from a run of the demo, against what the simulator planted."""

from functools import partial

import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from crossmod.analyses.declaration import declarations
from crossmod.store import read_tsv
from running import CROSSMOD, gene_sets, rules_in, run_workflow, table_of


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    return folder, run_workflow(folder, command=CROSSMOD)


@pytest.fixture(scope="module")
def demo(run):
    return run[0]


@pytest.fixture(scope="module")
def species(demo):
    return partial(table_of, demo, "demo_species")


@pytest.fixture(scope="module")
def conditions(demo):
    return partial(table_of, demo, "demo_conditions")


@pytest.fixture(scope="module")
def truth(demo):
    return read_tsv(demo / "resources/datasets/simulated_species/truth.tsv").set_index("gene")


def test_the_command_ends_with_a_few_lines_on_each_study(run):
    folder, output = run
    assert len(output.splitlines()) <= 40
    assert "Found 3 modules of 80 to 150 genes: 2 differential, 1 common." in output
    assert output.count("report.html") == 3
    assert "anneal" in rules_in((folder / "logs/crossmod.log").read_text())


def test_a_second_run_does_nothing(demo):
    assert "The results were up to date." in run_workflow(demo, command=CROSSMOD)


def test_species_modules_are_the_planted_ones(species, truth):
    found = species("modules").merge(truth, on="gene", suffixes=("", "_planted"))
    planted = found[found["module_planted"] > 0]
    assert adjusted_rand_score(planted["module_planted"], planted["module"]) > 0.95
    kinds = species("module_summary").set_index("module")["kind"]
    assert (planted["module"].map(kinds) == planted["kind"]).mean() > 0.95
    assert (found["module"][found["module_planted"] == 0] > 0).mean() < 0.1


def test_true_orthologs_are_conserved_and_only_false_ones_diverge(species, truth):
    def are_true(pairs):
        return pairs["gene_a"].map(truth["module"]) == pairs["gene_b"].map(truth["module"])

    orthologs, diverged = species("orthologs"), species("diverged_orthologs")
    means = orthologs["conservation"].groupby(are_true(orthologs)).mean()
    assert means[False] < 0.05 < 0.9 < means[True]
    assert len(diverged) >= 5
    assert not are_true(diverged).any()
    copies = species("duplicated_genes")
    assert set(are_true(copies).groupby(copies["fate"]).mean()[["kept", "left"]].items()) == {
        ("kept", 1),
        ("left", 0),
    }
    assert species("ortholog_signal")["informative"].tolist() == [True]


def test_the_counts_agree_between_tables(species):
    summary, overview = species("module_summary"), species("overview").iloc[0]
    assert overview["modules"] == species("module_sizes")["modules"].sum() == len(summary)
    assert overview["conserved"] == (summary["kind"] == "conserved").sum()
    assert species("signs").set_index("networks")["modules"]["signed"] == len(summary)
    assert species("hub_genes").groupby("module").size().tolist() == summary["size"].tolist()
    assert species("species_overview")["edges"].sum() == (species("networks")["weight"] != 0).sum()


def test_annotation_that_follows_the_modules_is_found(species):
    assert species("enrichment")["module"].nunique() > 25
    assert set(species("keywords")["term"]) <= set(species("go_enrichment")["term"])
    assert species("term_overlaps")["p_value"].median() < 1e-3
    assert species("go_separation").eval("median_within > 2 * median_between").all()
    assert species("regulator_summary").eval("fold > 1.5 and p_value < 0.01").all()
    best = species("ncrna_modules").query("module > 0").drop_duplicates(["species", "gene"])
    assert (best["overlap"] / best["neighbors"]).median() > 0.9


def test_the_checks_of_the_method_point_the_right_way(demo, species):
    scan = species("kappa_scan")
    together = scan[scan["group"] == "input orthologs"].set_index("kappa")["mean"]
    assert together[0] == 0 < 0.8 < together[3]
    assert table_of(demo, "demo_core", "kappa_choice").query("chosen")["kappa"].tolist() == [1]
    costs = species("optimizers").set_index("optimizer")["cost"]
    assert costs["multilevel"] < costs["heat_bath"]
    assert species("robustness")["overlap"].min() > 0.9
    split = species("ortholog_weights").query("group_size == 'all'").set_index("weighting")["split"]
    assert split["unweighted"] <= split["weighted"]
    shares = species("ortholog_enrichment_summary").groupby("method")["ortholog_share"].mean()
    assert shares["OrthoClust"] > 0.9 > 0.6 > shares.filter(like="shuffled").item()
    agreement = species("isorank_summary").query("measure == 'agreement'").set_index("method")
    assert agreement["share"]["IsoRank"] > 3 * agreement["share"]["chance"]


def test_condition_modules_are_the_planted_ones(demo, conditions):
    truth = read_tsv(demo / "resources/datasets/simulated_conditions/truth.tsv")
    found, summary = gene_sets(conditions("modules")), conditions("module_summary")
    assert summary["kind"].tolist() == ["common", "differential", "differential"]
    for module, genes in gene_sets(truth).items():
        assert len(genes & found[module]) / len(genes | found[module]) > 0.9
        planted = set(truth["condition"][truth["module"] == module])
        assert set(summary["conditions"][module - 1].split(",")) == planted


def test_only_the_planted_trait_follows_a_module(conditions):
    found = conditions("module_traits").query("q_value <= 0.05")
    assert list(zip(found["module"], found["trait"], strict=True)) == [(1, "weight")] * 4
    assert conditions("covariate_variance")["column"][0] == "weight"


def test_the_third_module_is_up_in_the_west(conditions):
    raised = conditions("module_levels").query("q_value <= 0.05 and difference > 0")
    assert raised[["module", "condition"]].to_numpy().tolist() == [[3, "west"]]
    best = conditions("differential_overlap").nsmallest(1, "p_value").iloc[0]
    assert best[["module", "condition", "direction"]].tolist() == [3, "west", "up"]


def test_what_was_not_planted_is_not_found(conditions):
    assert conditions("replication")["holds"].tolist() == [True, False, True]
    for name in ("switching_genes", "batch_effects", "programmes"):
        assert conditions(name).empty
    assert conditions("sample_quality")["flag"].isna().all()


def test_annotation_reaches_the_modules_through_the_gene_map(conditions):
    assert set(conditions("enrichment")["collection"]) == {"go", "cell_types"}
    assert (conditions("interactions")["q_value"] < 0.05).tolist() == [True, True, False]
    assert conditions("modules").eval("symbol.str[3:] == gene.str[4:]", engine="python").all()
    assert conditions("method_enrichment").set_index("method")["enriched"]["C3D refined"] == 3
    also = conditions("baseline_overlap").query("method == 'WGCNA'")["also_found"]
    assert also.tolist() == [True, False, False]


def test_every_figure_comes_as_png_and_pdf(demo):
    paths = list(demo.glob("results/*/figures/*.*"))
    starts = pd.Series([path.read_bytes()[:4] for path in paths])
    by_figure = starts.groupby([str(path.with_suffix("")) for path in paths]).agg(set)
    assert (by_figure == {b"\x89PNG", b"%PDF"}).all()
    declared = {name for own in declarations().values() for name in own.figures}
    assert declared - {path.stem for path in paths} == {"new_scores"}
