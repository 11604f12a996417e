"""The `archives` target, with the included study files, on a loopback server's simulated data."""

import gzip
import hashlib
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from affymetrix_files import FORMATS
from archive_server import Chip, addresses, experiment, platform, series_matrix, tsv
from crossmod.store import read_tsv
from loopback import Dropped, serving
from running import ROOT, rules_in, run_workflow

GENES, STRAINS = 400, 20
HSP, IRF = range(40), range(40, 100)  # the planted modules, by position
GERMINAL = range(100, 160)
HSP_TISSUES = {"aorta", "left_ventricle", "liver", "skeletal_muscle"}
NAMED = ["Hsp90b1", "Hspa5", "Hspb8", "Hsph1", "Hsf1", "Bag3", "Cryab", "Kras", "Emd", "Plec"]
RAT = np.array([*NAMED, *(f"Gene{at}x" for at in range(len(NAMED), GENES))], dtype=object)
RAT[IRF[0]] = "Irf7"
HUMAN = np.array([symbol.upper() for symbol in RAT])
ENTREZ = (np.arange(GENES) + 1).astype(str)
PROBES = [f"{1_367_000 + at}_at" for at in range(GENES)]
ENSEMBL = [f"ENSG{at:011}" for at in range(GENES)]
EXPERIMENTS = {
    "E-AFMX-7": ("RAE230A", {"fat": "peritoneal fat", "kidney": "kidney"}),
    "E-TABM-457": ("RAE230A", {"adrenal": "adrenal gland"}),
    "E-MTAB-322": ("Rat230_2", {"aorta": "aorta"}),
    "E-MIMR-222": ("Rat230_2", {"left_ventricle": "heart"}),
    "E-MTAB-323": ("Rat230_2", {"liver": "liver"}),
    "E-TABM-458": ("Rat230_2", {"skeletal_muscle": "muscle"}),
}
HEART = "/geo/series/GSE5nnn/GSE5406/matrix/GSE5406_series_matrix.txt.gz"
LIVER = "/geo/series/GSE9nnn/GSE9588/matrix/GSE9588_series_matrix.txt.gz"
CEL = "/fire/E-MTAB-323/Files/liver_3_1.CEL"


def planted(rng, samples, modules, genes=GENES):
    values = rng.normal(size=(genes, samples))
    for module in modules:
        values[module] = 0.3 * values[module] + rng.normal(size=samples)
    return values


def serve_rat_tissues(server, folder, rng):
    larger = [*PROBES, *(f"{1_400_000 + at}_at" for at in range(50))]
    chips = {
        "RAE230A": Chip("RAE230A", PROBES, folder),
        "Rat230_2": Chip("Rat230_2", larger, folder),
    }
    chips["RAE230A"].serve_layout(server, "rae230acdf")
    chips["Rat230_2"].serve_layout(server, "rat2302cdf")
    levels = rng.normal(9, 1.5, (len(larger), 1))
    for at, (accession, (chip, tissues)) in enumerate(EXPERIMENTS.items()):
        files, rows, genes = {}, [], len(chips[chip].probe_sets)
        for tissue, part in tissues.items():
            modules = [IRF, HSP] if tissue in HSP_TISSUES else [IRF]
            values = levels[:genes] + 0.4 * planted(rng, STRAINS, modules, genes)
            for strain, replicate in np.ndindex(STRAINS, 2):
                name = f"{tissue}_{strain}_{replicate}"
                files[f"{name}.CEL"] = chips[chip].scan(values[:, strain], rng, FORMATS[at % 3])
                rows.append((name, f"HXB{strain}", part, name, f"{name}.CEL"))
        old = [
            "Characteristics [StrainOrLine]",
            "Characteristics [OrganismPart]",
            "Hybridization Name",
        ]
        new = ["Characteristics[strain]", "Characteristics[organism part]", "Assay Name"]
        header = ["Source Name", *(new if at % 2 else old), "Array Data File"]
        sdrf = tsv(pd.DataFrame(rows, columns=header), index=False).encode()
        experiment(server, accession, files | {f"{accession}.sdrf.txt": sdrf})


def serve_human_series(server, rng):
    zones = []
    for zone in ("VZ", "ISVZ", "OSVZ", "CP"):
        values = 5 + 0.5 * planted(rng, 12, [] if zone == "CP" else [GERMINAL])
        values[GERMINAL] -= 2 * (zone == "CP")
        zones.append(pd.DataFrame(2**values, ENSEMBL, [f"w{week}_{zone}" for week in range(12)]))
    fpkm = gzip.compress(tsv(pd.concat(zones, axis=1), index_label="gene_id").encode())
    server.answers["/geo/series/GSE38nnn/GSE38805/suppl/GSE38805_human_FPKM.txt.gz"] = fpkm
    probes = [f"{200_000 + at}_at" for at in range(GENES)]
    disease = np.resize(["ischemic cardiomyopathy", "idiopathic", "non-failing"], 150)
    for path, gpl in ((HEART, "GPLnnn/GPL96"), (LIVER, "GPL4nnn/GPL4372")):
        # Replication counts direct edges, which one factor behind forty genes would not give.
        values = pd.DataFrame(planted(rng, 150, np.reshape(HSP, (-1, 2))), probes).add_prefix(
            "donor "
        )
        server.answers[path] = series_matrix(values, Path(gpl).name, disease=disease)
        annotation = f"/geo/platforms/{gpl}/annot/{Path(gpl).name}.annot.gz"
        server.answers[annotation] = platform(probes, HUMAN)


def write_annotation(folder, rng):
    """Put stand-ins where the pinned downloads go, so that none is fetched."""

    def gmt(ids, sets):
        sets = {"EVERYTHING": range(GENES)} | sets
        return "".join("\t".join([term, "", *ids[genes]]) + "\n" for term, genes in sets.items())

    terms = {"GO:0008150": range(GENES), "GO:0006457": HSP, "GO:0006955": IRF}
    gaf = "RGD\t{}\t{}\t\t{}\tRGD:1\tIDA\t\tP\t\t\tgene\ttaxon:10116\t20200101\tRGD\t\t\n"
    obo = "[Term]\nid: {0}\nname: process {0}\nnamespace: biological_process\n"
    rgd = {
        "RAT_GENE_RGD_ID": ENTREZ,
        "RAT_GENE_NCBI_GENE_ID": ENTREZ,
        "HUMAN_ORTHOLOG_SYMBOL": HUMAN,
    }
    human = {"entrez_id": ENTREZ, "symbol": HUMAN, "ensembl_id": ENSEMBL}
    pairs = np.r_[rng.choice(HUMAN, (800, 2)), rng.choice(HUMAN[IRF], (200, 2))]
    contents = {
        "rat_orthologs": tsv(pd.DataFrame(rgd), index=False),
        "human_ids": tsv(pd.DataFrame(human), index=False),
        "rat_go": "!gaf-version: 2.1\n"
        + "".join(gaf.format(ENTREZ[at], RAT[at], term) for term in terms for at in terms[term]),
        "go_ontology": "format-version: 1.2\n\n" + "\n".join(map(obo.format, terms)),
        "rat_pathways": gmt(ENTREZ, {}),
        "human_pathways": gmt(ENTREZ, {}),
        "human_cell_types": gmt(HUMAN, {}),
        "human_go_process": gmt(HUMAN, {"GO_CELL_CYCLE": GERMINAL}),
        "human_motif_targets": gmt(HUMAN, {"IRF7_01": IRF, "E2F1_Q3": GERMINAL}),
        "human_diseases": gmt(HUMAN, {"Cardiomyopathies": HSP}),
        "human_interactions": "node1 node2\n" + "".join(f"{a} {b}\n" for a, b in pairs),
        "rae230a_probes": gzip.decompress(platform(PROBES, RAT)).decode(),
    }
    sources = yaml.safe_load((ROOT / "resources/sources.yaml").read_text())
    for name, text in contents.items():
        path = folder / "resources/downloads" / name / Path(sources[name]["url"]).name
        path.parent.mkdir(parents=True)
        path.write_bytes(gzip.compress(text.encode()) if path.suffix == ".gz" else text.encode())


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Run with three faults, and again without. Every tenth address is throttled at first."""
    folder, rng = tmp_path_factory.mktemp("archives"), np.random.default_rng(0)
    write_annotation(folder, rng)
    with serving() as server:
        serve_rat_tissues(server, folder, rng)
        serve_human_series(server, rng)
        sound = dict(server.answers)
        for at, path in enumerate(list(sound)[::10]):
            server.answers[path] = [(403, 429)[at % 2], sound[path]]
        server.answers |= {HEART: 404, LIVER: Dropped(sound[LIVER]), CEL: sound[CEL][::-1]}
        arguments = ["archives", "--config", f"archives={json.dumps(addresses(server))}"]
        # As a proxy the server refuses any https address, so nothing can leave the machine.
        offline = {"https_proxy": server.url, "no_proxy": "127.0.0.1", "CROSSMOD_MIRROR": ""}
        failed = run_workflow(folder, *arguments, "--keep-going", succeeds=False, **offline)
        server.answers, server.requested = sound, []
        run_workflow(folder, *arguments, **offline)
        yield folder, failed, server


def test_each_fault_is_named_and_a_rerun_fetches_only_the_rest(runs):
    _, failed, server = runs
    assert f"GSE5406: Could not download {server.url}{HEART}: 404" in failed
    assert f"GSE9588: Could not download {server.url}{LIVER}: ('Connection broken" in failed
    assert f"E-MTAB-323: Could not read {server.url}{CEL}" in failed
    assert {HEART, LIVER, CEL} <= set(server.requested)
    assert CEL.replace("3_1", "3_0") not in server.requested
    assert not [path for path in server.requested if "E-AFMX-7" in path or "GSE38805" in path]


@pytest.mark.parametrize(
    ("study", "ids", "module", "conditions"),
    [
        ("rat_seven_tissues", PROBES, HSP, HSP_TISSUES),
        ("rat_seven_tissues", PROBES, IRF, {*HSP_TISSUES, "adrenal", "fat", "kidney"}),
        ("fetal_neocortex", ENSEMBL, GERMINAL, {"VZ", "ISVZ", "OSVZ"}),
    ],
    ids=["heat shock", "interferon", "germinal zones"],
)
def test_the_planted_modules_are_recovered(runs, study, ids, module, conditions):
    results, truth = runs[0] / "results" / study, {ids[at] for at in module}
    found = read_tsv(results / "modules.tsv").groupby("module")["gene"].agg(set)
    jaccard = found.map(lambda genes: len(genes & truth) / len(genes | truth))
    assert jaccard.max() > 0.7
    summary = read_tsv(results / "module_summary.tsv").set_index("module")
    assert set(summary["conditions"][jaccard.idxmax()].split(",")) == conditions


def test_its_claims_are_filled_in_and_no_others(runs):
    claims = pd.read_csv(ROOT / "resources/published.tsv", sep="\t")
    scored = pd.read_csv(runs[0] / "results/reproduction.tsv", sep="\t")
    own = claims["table"].str.match("rat_seven_tissues|fetal_neocortex", na=False)
    assert own.any()
    assert ((scored["verdict"] != "not run") == own).all()
    verdicts = scored.set_index("claim")["verdict"]
    for claim in [
        "Rat Hsp cluster: tissues",
        "Rat Hsp cluster: of Bag3, Cryab, Kras, Emd and Plec",
        "Rat Hsp cluster: P of replication in the human heart",
        "Rat Hsp cluster: P of replication in the human liver",
        "Rat: tissues of the cluster that holds Irf7",
        "Rat: P of protein folding (best cluster, corrected)",
        "Neocortex: P of cell cycle (best cluster, corrected)",
    ]:
        assert verdicts[claim] == "reproduced", claim
    assert verdicts["Rat Hsp cluster: probe sets"] == "differs"


def test_provenance_holds_what_the_server_sent(runs):
    folder, _, server = runs
    listed = read_tsv(folder / "results/rat_seven_tissues/tables/provenance.tsv")
    fetched = listed[listed["url"].str.startswith(server.url, na=False)].set_index("url")
    paths = fetched.index.str.removeprefix(server.url)
    assert set(paths) == {path for path in server.answers if "GSE38805" not in path}
    assert list(fetched["sha256"]) == [hashlib.sha256(server.answers[p]).hexdigest() for p in paths]
    assert fetched["date"].str.fullmatch(r"\d{4}-\d\d-\d\d").all()


def test_papers_keeps_these_claims_and_asks_nothing_of_the_archives(runs):
    planned = run_workflow(runs[0], "papers", "--dry-run")
    scored = planned.split("rule score_claims:")[1].split("output:")[0]
    assert "results/rat_seven_tissues/tables/highlighted_genes.tsv" in scored
    assert "results/worm_fly/" in scored
    assert "fetch_archive" not in rules_in(planned)
