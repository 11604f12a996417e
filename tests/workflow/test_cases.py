"""Studies as users bring them, all run at once, each with what must come of it."""

from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from crossmod.simulation.conditions import Planted, simulate_conditions
from running import CROSSMOD, gene_sets, run_workflow, table_of
from small_studies import CONDITIONS, SPECIES, conditions_study, species_study, write_study

PLANTED = set(CONDITIONS.truth["gene"])
TRUTH = SPECIES.truth.query("module > 0")


def write(folder, name, table, **options):
    table.to_csv(folder / name, sep="\t", **options)
    return name


def write_annotated_species(folder):
    named = TRUTH.assign(symbol=TRUTH["gene"].str.upper().str.replace("_", "N"))
    sets = named.groupby("module")["symbol"].agg("\t".join)
    (folder / "sets.gmt").write_text("".join(f"S{at}\t\t{own}\n" for at, own in sets.items()))
    pairs = named.assign(gene_b=named.groupby(["species", "module"])["symbol"].shift()).dropna()
    write(
        folder,
        "ppi.tsv",
        pairs[["symbol", "gene_b"]].set_axis(["gene_a", "gene_b"], axis=1),
        index=False,
    )
    write(folder, "names.tsv", named[["gene", "symbol"]], index=False)
    annotation = {"gene_map": "names.tsv", "gene_sets": {"sets": "sets.gmt"}}
    species_study(folder, "annotated", interactions="ppi.tsv", pages=1, **annotation)


def write_given_modules(folder):
    genes = CONDITIONS.expression["liver"].index
    colours = np.repeat(["turquoise", "blue", "grey"], [40, 30, len(genes) - 70])
    write(folder, "colours.tsv", pd.DataFrame({"gene": genes, "moduleColor": colours}), index=False)
    other = {"again": "liver.tsv"}
    conditions_study(
        folder, "given", modules="colours.tsv", replication=other, score=other, pages=0
    )
    write(
        folder, "cat_modules.tsv", TRUTH.query("species == 'cat'")[["gene", "module"]], index=False
    )
    species_study(folder, "given_species", modules="cat_modules.tsv")


def write_noise(folder):
    rng = np.random.default_rng(0)
    for name, table in SPECIES.expression.items():
        write(folder, f"{name}_noise.tsv", table * 0 + rng.normal(size=table.shape))
    noise = {name: {"expression": f"{name}_noise.tsv"} for name in SPECIES.expression}
    species_study(folder, "noise", species=noise)
    pairs = SPECIES.orthologs[0]
    renamed = dict(zip(dogs := pairs["dog"].unique().tolist(), rng.permutation(dogs), strict=True))
    write(folder, "shuffled.tsv", pairs.assign(dog=pairs["dog"].map(renamed)), index=False)
    species_study(folder, "shuffled", orthologs=["shuffled.tsv"])


def write_counts(folder):
    """One condition, with barely seen genes, a failed library, and traits with awkward levels."""
    rng = np.random.default_rng(1)
    logs = simulate_conditions({"a": 41}, [Planted(0.7, {"a": range(40)})], genes=400)
    means = 300 * 2 ** (0.5 * logs.expression["a"])
    means.iloc[200:] = 0.1
    means.iloc[:, -1] /= 1000
    counts = pd.DataFrame(rng.poisson(means), means.index, means.columns)
    high = (means.iloc[:40].mean() > means.iloc[:40].mean().median()).to_numpy()
    traits = {"drug": ("None", "some"), "marker": ("-", "+"), "genotype": ("aa", "AA")}
    sheet = pd.DataFrame(
        {name: np.where(high, *own) for name, own in traits.items()}, counts.columns
    )
    study = {
        "expression": write(folder, "counts {1}.tsv", counts),
        "samples": write(folder, "sheet.tsv", sheet, index_label="library"),
    }
    write_study(folder / "simulation.yaml", {"method": "c3d", "pages": 0, **study})


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    for write_case in (write_annotated_species, write_given_modules, write_noise, write_counts):
        write_case(folder)
    return folder, run_workflow(folder, *folder.glob("*.yaml"), command=CROSSMOD)


@pytest.fixture(scope="module")
def table(run):
    return partial(table_of, run[0])


def test_species_get_names_sets_interactions_pages_and_graphml(run, table):
    members = table("annotated", "modules").query("module > 0")
    assert members["symbol"].str.match("CATN|DOGN").mean() > 0.95
    modules = set(members["module"])
    assert set(table("annotated", "enrichment")["module"]) == modules
    assert set(table("annotated", "interactions").query("q_value < 0.05")["module"]) == modules
    results = run[0] / "results/annotated"
    assert (results / "figures/modules/module_1.pdf").exists()
    network = nx.read_graphml(results / "networks/module_1.graphml")
    assert len(network) == (members["module"] == 1).sum()


def test_own_modules_are_tested_and_only_the_real_one_passes(table):
    summary = table("given", "module_summary").set_index("name")
    assert summary["kind"].to_dict() == {"turquoise": "common", "blue": "undecided"}
    assert gene_sets(table("given", "modules"))[1] == PLANTED
    assert table("given", "replication")["holds"].tolist() == [True, False]


def test_one_species_modules_are_conserved_where_they_were_planted_so(table):
    kinds = table("given_species", "module_summary").set_index("name")["kind"]
    planted = TRUTH.query("species == 'cat'").groupby("module")["kind"].first()
    assert kinds.to_dict() == planted.rename(str).to_dict()


def test_the_study_s_own_samples_get_their_scores_again(table):
    both = table("given", "new_scores").merge(
        table("given", "module_scores"), on=["module", "sample"]
    )
    assert len(both) == 2 * CONDITIONS.expression["liver"].shape[1]
    np.testing.assert_allclose(both["score_x"], both["score_y"], atol=1e-6)


def test_noise_gives_no_module_and_says_so(run, table):
    assert table("noise", "module_summary").empty
    assert "No module was found" in run[1]


def test_shuffled_orthologs_give_nothing_conserved_and_a_warning(run, table):
    assert set(table("shuffled", "module_summary")["kind"]) == {"specific"}
    assert "carries no signal" in (run[0] / "results/shuffled/work/summary.json").read_text()


def test_counts_of_one_condition_give_the_planted_module_alone(table):
    (found,) = gene_sets(table("simulation", "modules")).values()
    assert len(found ^ PLANTED) <= 3
    assert table("simulation", "sample_quality").query("flag == 'failed'")["sample"].tolist() == [
        "a_41"
    ]


def test_awkward_levels_are_levels_like_any_other(table):
    p_values = table("simulation", "module_traits")["p_value"]
    assert p_values.tolist() == pytest.approx([p_values[0]] * 3)
    assert p_values[0] < 1e-4
