import numpy as np
import pandas as pd
import pytest
from scipy.stats import hypergeom

from crossmod.analyses import enrichment
from crossmod.analyses.enrichment import enrich_collections
from crossmod.analyses.method_enrichment import compare_methods, distinct_modules
from crossmod.defaults import Options
from crossmod.errors import InputError
from crossmod.model import SHARED, Dataset, Findings
from crossmod.read.gene_map import genes_by_id
from crossmod.simulation.ontology import simulated_obo
from small_studies import genome_of

# Two probes for each of 100 genes, and one for none.
PROBES = pd.Index([*(f"p{gene}{copy}" for gene in range(100) for copy in "ab"), "stray"])


def modules_of(**genes):
    rows = [
        (int(name[1:]), f"p{at}{copy}") for name in genes for at in genes[name] for copy in "ab"
    ]
    return pd.DataFrame(rows, columns=["module", "gene"]).assign(genome=SHARED)


@pytest.fixture
def study(tmp_path):
    def written(name, lines):
        (tmp_path / name).write_text("\n".join(lines) + "\n")
        return str(tmp_path / name)

    def gmt(name, spell):
        sets = {"first": range(10), "second": range(50, 90)}
        return written(name, ("\t".join([s, "", *map(spell, sets[s])]) for s in sets))

    ids = [f"p{g}{copy}\tS{g:02d}\t{1000 + g}.0\tH{g}|K{g}" for g in range(100) for copy in "ab"]
    terms = [f"S{gene:02d}\tGO:900010{1 + gene % 2}" for gene in range(10)]
    return {
        "gene_map": written("map.tsv", ["probe\tsymbol\tentrez\thuman", *ids, "stray\t---\tNA\t"]),
        "go": written("go.tsv", ["gene\tterm", *terms]),
        "ontology": written("go.obo", [simulated_obo()]),
        "gene_sets": {
            "symbols": gmt("a.gmt", "S{:02d}".format),
            "entrez": gmt("b.gmt", lambda gene: str(1000 + gene)),
            "orthologs": gmt("c.gmt", "H{0}\tK{0}".format),
        },
    }


def sets_of(study, findings=None):
    dataset = Dataset(False, {}, {}, {}, {SHARED: genome_of(PROBES, study.get("gene_map"))})
    with findings or Findings() as own:
        return enrichment.read(Options(study), dataset, own)


def test_a_gene_counts_once_whatever_its_probes_and_ids(study):
    table = enrich_collections(modules_of(m7=range(4, 12)), sets_of(study), across_species=False)
    found = table[table["name"].isin(["first", "metabolism"])]  # GO's is the parent of two terms
    assert list(found["collection"]) == ["go", "symbols", "entrez", "orthologs"]
    counts = found[["module", "overlap", "module_size", "term_size"]]
    assert (counts == [7, 6, 8, 10]).all(axis=None)
    assert np.allclose(found["p_value"], hypergeom.sf(5, 100, 10, 8), atol=0)
    assert set(found["genes"]) == {"S04,S05,S06,S07,S08,S09"}


def test_no_modules_give_the_same_columns(study):
    some, none = (
        enrich_collections(m, sets_of(study), across_species=False)
        for m in (modules_of(m1=range(9)), modules_of())
    )
    assert none.empty
    assert list(none) == list(some)


def test_probes_of_a_gene_are_joined_even_when_sets_list_probes(study):
    genes = genes_by_id(genome_of(PROBES, study["gene_map"]))
    assert list(genes[["p1a", "p1b", "stray"]]) == ["S01", "S01", "stray"]


def test_matches_are_reported(study):
    findings = Findings()
    sets_of(study, findings)
    counts = findings.summary().set_index(["input", "finding"])["count"]
    assert counts["gene_sets entrez", "ids matched in gene_map's 'entrez'"] == 50
    assert counts["gene_sets entrez", "genes in the background"] == 100


def test_every_poor_match_is_an_error(study):
    del study["gene_map"]
    with pytest.raises(InputError, match=r"(?s)go: only 0 of.*gene_sets orthologs: only 0 of"):
        sets_of(study)


def test_two_collections_cannot_be_named_go(study):
    study["gene_sets"]["go"] = study["gene_sets"]["symbols"]
    with pytest.raises(InputError, match="has that name already"):
        sets_of(study)


def test_near_duplicates_of_a_larger_module_are_dropped():
    modules = modules_of(m1=range(6), m2=range(10), m3=range(5, 10), m4=range(10))
    assert set(distinct_modules(modules)["module"]) == {2, 3}  # Jaccard 0.6, 0.5 and 1 to module 2


def test_methods_are_counted_against_shuffled_genes(study):
    found = modules_of(m1=range(10), m2=range(9), m3=range(20, 30), m4=range(55, 75))
    table = compare_methods({"some": found, "none": modules_of()}, [sets_of(study)["symbols"]])
    assert table[["modules", "distinct", "enriched"]].to_numpy().tolist() == [[4, 3, 2], [0, 0, 0]]
    assert table["enriched_share"].tolist() == pytest.approx([2 / 3, np.nan], nan_ok=True)
    assert table["shuffled"][0] < 0.5
