"""GO annotation, enrichment and similarity, against goatools and dense formulas."""

import itertools

import numpy as np
import pandas as pd
import pytest
from goatools.go_enrichment import GOEnrichmentStudy
from goatools.obo_parser import GODag
from scipy import sparse
from scipy.stats import false_discovery_control, hypergeom

from crossmod.analyses.enrichment import enrich_collections, of_whole_modules, read
from crossmod.analyses.go_similarity import go_separation
from crossmod.analyses.keywords import has_partner, ortholog_shares
from crossmod.analyses.shared_terms import shared_terms, term_overlaps
from crossmod.defaults import Options
from crossmod.model import SHARED, Dataset, Findings
from crossmod.read.obo import Ontology
from crossmod.sets import terms as term_lists
from crossmod.sets.enrichment import enrich
from crossmod.sets.gene_sets import EXPERIMENTAL, POOLED, GeneSets
from crossmod.sets.go_modularity import consensus_labels, go_modularity
from crossmod.sets.incidence import label_incidence
from crossmod.sets.similarity import gene_vectors
from small_studies import genome_of

TERMS = [f"GO:{number:07d}" for number in range(1, 61)]
GENES = pd.Index([f"g{number:03d}" for number in range(240)])
MODULES = pd.DataFrame(
    {"species": np.repeat(["a", "b"], 120), "gene": GENES, "module": np.arange(240) % 6}
)
LABELS = MODULES["module"].to_numpy()
MEMBERS = MODULES.rename(columns={"species": "genome"}).query("module > 0")


@pytest.fixture(scope="module")
def obo(tmp_path_factory):
    stanzas = []
    for at, term in enumerate(TERMS):
        lines = ["[Term]", f"id: {term}", f"name: term {at}", "namespace: biological_process"]
        lines += [f"is_a: {TERMS[(at - 1) // 3]}"] if at else []
        lines += [f"relationship: part_of {TERMS[at // 7]}"] if at % 5 == 4 else []
        lines += [f"relationship: regulates {TERMS[2]}", "alt_id: GO:0009999"] if at == 59 else []
        stanzas.append("\n".join(lines))
    path = tmp_path_factory.mktemp("go") / "small.obo"
    path.write_text("format-version: 1.2\ndata-version: test\n\n" + "\n\n".join(stanzas) + "\n\n")
    return path


@pytest.fixture(scope="module")
def direct():
    rng = np.random.default_rng(0)
    rows = [(gene, term) for gene in GENES[10:] for term in rng.choice(TERMS[20:], 2)]
    planted = MODULES[(MODULES["module"] > 0) & (rng.random(240) < 0.5)].iloc[5:]
    rows += [(row.gene, TERMS[13 + row.module]) for row in planted.itertuples()]
    return pd.DataFrame(rows, columns=["gene", "term"]).assign(experimental=False)


@pytest.fixture(scope="module")
def go(obo, direct):
    return propagated(obo, direct)


def propagated(obo, direct):
    matched = {
        name: (direct[direct["gene"].isin(own)], own.set_axis(own))
        for name, own in MODULES.groupby("species")["gene"]
    }
    return GeneSets.of(matched, *Ontology(obo).above(set(direct["term"])))


def go_terms(members, go):
    return enrich_collections(members, {"go": go}, across_species=True)


def keywords_of(terms, go):
    found = term_lists.with_representatives(terms, go)[0]
    return found[found["represents"] > 0]


@pytest.fixture(scope="module")
def dense_similarity(go):
    holds = go.sets.toarray() > 0
    vectors = holds * np.log(holds.any(axis=1).sum() / holds.sum(axis=0))
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors = vectors / np.where(lengths > 0, lengths, 1)
    return vectors @ vectors.T - np.diag((lengths[:, 0] > 0) * 1.0), lengths[:, 0] > 0


def test_evidence_is_passed_up_and_a_species_may_lack_annotation(obo):
    direct = pd.DataFrame({"gene": "g121", "term": TERMS[1:3], "experimental": [True, False]})
    go = propagated(obo, direct)
    assert go.terms["term"].tolist() == TERMS[:3]
    assert go.sets.toarray()[121].tolist() == [EXPERIMENTAL, EXPERIMENTAL, 1]
    assert (go.sets.shape, go.sets.nnz) == ((240, 3), 3)


def test_enrichment_agrees_with_goatools(obo, direct, go):
    dag = GODag(str(obo), optional_attrs={"relationship"}, prt=None)
    associations = direct.groupby("gene")["term"].agg(set).to_dict()
    study = GOEnrichmentStudy(list(GENES), associations, dag, relationships={"part_of"}, log=None)
    theirs = {r.GO: r for r in study.run_study(list(GENES[LABELS == 2]), prt=None)}
    ours = enrich(label_incidence(MODULES["module"].to_numpy())[1:], go.sets, go.terms, max_q=1)
    ours = ours[ours["module"] == 2].set_index("term")
    tested = {term: record for term, record in theirs.items() if record.pop_count >= 3}
    assert set(ours.index) == {term for term, record in tested.items() if record.study_count}
    # goatools' Fisher test has two sides, so take ours from its counts and compare where they meet.
    p_values = [
        hypergeom.sf(r.study_count - 1, r.pop_n, r.pop_count, r.study_n) for r in tested.values()
    ]
    corrected = false_discovery_control(p_values)
    for (term, record), p_value, q_value in zip(tested.items(), p_values, corrected, strict=True):
        if record.study_count:
            found = ours.loc[term, ["overlap", "term_size", "p_value", "q_value"]].tolist()
            expected = [record.study_count, record.pop_count, p_value, q_value]
            assert found == pytest.approx(expected)
    assert ours.index[0] == TERMS[15]
    assert ours["p_value"].iloc[0] == pytest.approx(
        theirs[TERMS[15]].p_uncorrected, rel=1e-6, abs=0
    )


def test_go_modularity_is_the_dense_one(go, dense_similarity):
    weights, _ = dense_similarity
    labels = consensus_labels(LABELS)
    degrees = weights.sum(axis=1)
    excess = weights - np.outer(degrees, degrees) / degrees.sum()
    expected = excess[labels[:, None] == labels].sum() / degrees.sum()
    assert go_modularity(gene_vectors(go.sets), labels[None]) == pytest.approx([expected])


def test_similarity_within_and_between_is_the_dense_one(go, dense_similarity):
    weights, annotated = dense_similarity
    orthologs = np.array([[13, 133], [14, 134], [15, 136]])
    alone = MEMBERS[~has_partner(LABELS, orthologs)[MEMBERS.index]]
    choices = {"all genes": go.members(MEMBERS), "without orthologs": go.members(alone)}
    table, tests = go_separation(gene_vectors(go.sets), choices)
    for genes, removed in {"all genes": [], "without orthologs": [13, 133, 14, 134]}.items():
        own = table[table["genes"] == genes]
        assert len(own) == 15
        usable = annotated & ~np.isin(np.arange(240), removed)
        for row in own.itertuples():
            pairs = np.outer(usable & (row.module_a == LABELS), usable & (row.module_b == LABELS))
            assert row.similarity == pytest.approx(weights[pairs & ~np.eye(240, dtype=bool)].mean())
    same = own["module_a"] == own["module_b"]
    ranks = own["similarity"].rank()
    sums = np.array([sum(chosen) for chosen in itertools.combinations(ranks, 5)])
    assert tests["p_value"].iloc[1] == pytest.approx(2 * np.mean(sums >= ranks[same].sum()))
    shares = ortholog_shares(LABELS, orthologs)["ortholog_share"]
    assert shares.tolist() == [2 / 40, 2 / 40, 0, 0, 0]


def test_term_similarity_is_lins(go):
    information, above = -np.log(go.shares), go.ancestors.toarray()
    terms = np.arange(4, len(go.terms))
    found = term_lists.term_similarity(go.ancestors, go.shares, terms)
    for (i, a), (j, b) in itertools.combinations(enumerate(terms), 2):
        common = information[above[a] & above[b]].max()
        assert found[i, j] == pytest.approx(2 * common / (information[a] + information[b]))


def test_both_halves_share_the_planted_term(go, monkeypatch):
    monkeypatch.setattr(term_lists, "BROADEST_SHARE", 0.5)
    enrichment = go_terms(MEMBERS, go)
    overlaps = term_overlaps(enrichment, go)
    for row in overlaps.itertuples():
        expected = hypergeom.sf(row.shared - 1, row.testable, row.terms_a, row.terms_b)
        assert row.p_value == pytest.approx(expected)
    shared = shared_terms(enrichment, overlaps, go)
    assert TERMS[15] in set(shared["term"][shared["module"] == 2])
    assert (
        keywords_of(of_whole_modules(enrichment).query("module == 2"), go)["term"].iloc[0]
        == TERMS[15]
    )


def test_a_keyword_stands_for_the_weaker_terms_like_it(go, monkeypatch):
    monkeypatch.setattr(term_lists, "BROADEST_SHARE", 0.5)
    child, its_parent, unrelated = 45, 14, 30
    enriched = go.terms.iloc[[child, its_parent, unrelated]].assign(
        species=POOLED, module=1, p_value=[1e-9, 1e-6, 1e-3]
    )
    keywords = keywords_of(enriched, go)
    assert keywords["represents"].tolist() == [2, 1]
    assert keywords["term"].tolist() == [TERMS[child], TERMS[unrelated]]


def test_no_modules_give_empty_tables(go):
    enrichment = go_terms(MEMBERS[:0], go)
    overlaps = term_overlaps(enrichment, go)
    assert shared_terms(enrichment, overlaps, go).empty
    assert keywords_of(enrichment, go).empty
    assert np.isnan(go_modularity(gene_vectors(sparse.csr_array((240, 3))), LABELS[None])).all()


def gaf_row(symbol, qualifier, term, evidence):
    cells = ["DB", f"DB:{symbol}", symbol, qualifier, term, "REF", evidence, "", "P", "", "x|y"]
    return "\t".join([*cells, "gene", "taxon:1", "20200101", "DB"])


@pytest.mark.parametrize(
    "lines",
    [
        [
            "!gaf-version: 2.2",
            gaf_row("g001", "involved_in", "GO:0009999", "IDA"),
            gaf_row("g002", "", TERMS[3], "IEA"),
            gaf_row("g3", "NOT|involved_in", TERMS[3], "IDA"),
            gaf_row("g4", "", TERMS[0], "ND"),
        ],
        ["My terms", "Gene,GO ID,Evidence", "g001,GO:0009999,ida", f"g002,{TERMS[3]},IEA", "g3,,"],
    ],
    ids=["GAF", "table"],
)
def test_annotation_is_read_from_either_form(obo, tmp_path, lines):
    (tmp_path / "go.txt").write_text("\n".join(lines))
    study = Options(go=str(tmp_path / "go.txt"), ontology=str(obo))
    dataset = Dataset(False, {}, {}, {}, {SHARED: genome_of(GENES)})
    go = read(study, dataset, Findings())["go"]
    evidence = pd.DataFrame(go.sets.toarray(), GENES, go.terms["term"])
    assert evidence.index[evidence.any(axis=1)].tolist() == ["g001", "g002"]
    assert (evidence.loc["g001", TERMS[59]], evidence.loc["g002", TERMS[3]]) == (EXPERIMENTAL, 1)
