"""Tables that would read without an error in two ways, only one of which is right."""

import numpy as np
import pandas as pd
import pytest

from crossmod.errors import InputError
from crossmod.read.matrix import read_expression
from crossmod.read.networks import read_network
from small_studies import genome_of

RNG = np.random.default_rng(0)
SYMBOLS = [f"Abc{number}" for number in range(1200)]
COUNTS = pd.DataFrame(RNG.poisson(900, (20, 4)), SYMBOLS[:20], [*"abcd"]).rename_axis("gene")
ENTREZ = [str(7157 + 6_000_000 * number) for number in range(20)]


@pytest.fixture
def read(tmp_path):
    def save_and_read(table, **options):
        table.to_csv(tmp_path / "table.csv", **options)
        return read_expression(tmp_path / "table.csv")[0]

    return save_and_read


def random_table(rows, columns):
    return pd.DataFrame(RNG.poisson(9, (len(rows), len(columns))), rows, columns)


def numbered(pattern, count):
    return [pattern.format(number) for number in range(1, count + 1)]


@pytest.mark.parametrize(
    ("corner", "samples", "genes", "reason"),
    [
        ("ID_REF", numbered("GSM10{}", 40), SYMBOLS[:30], "named GSM101"),
        ("gene", numbered("S{}", 12), SYMBOLS[:30], "named S1"),
        ("gene", numbered("liver_{}", 12), numbered("ENSG{:011}", 30), "columns are named ENSG"),
        ("gene", numbered("liver_{}", 12), SYMBOLS[:30] + numbered("Rpl{}", 10), "named Rpl1"),
        ("", numbered("liver_{}", 12), SYMBOLS, "1,200 columns"),
    ],
)
def test_a_transposed_table_is_refused(read, corner, samples, genes, reason):
    table = random_table(samples, genes)
    with pytest.raises(InputError, match=f"seem to be samples.*{reason}.*Transpose it"):
        read(table, index_label=corner)
    assert read(table.T, index_label=corner).index.tolist() == genes


def test_few_genes_in_many_samples_are_read_under_the_name_gene(read):
    assert read(random_table(SYMBOLS[:12], numbered("cell{}", 1000)), index_label="gene").size


def test_samples_may_be_named_like_ribosomal_proteins(read):
    samples = numbered("RPL{}", 10)
    assert read(random_table(ENTREZ, samples), index_label="gene").columns.tolist() == samples


def test_a_square_of_genes_is_not_transposed(read):
    genes = numbered("FBgn{:07}", 12)
    assert read(random_table(genes, genes)).columns.tolist() == genes


@pytest.mark.parametrize("label", ["", False, "X", "entrez"])
def test_entrez_row_names_before_symbols_are_the_ids(read, label):
    table = COUNTS.reset_index(names="symbol").set_axis(ENTREZ)
    assert read(table, index_label=label).to_dict() == COUNTS.set_axis(ENTREZ).to_dict()


def test_entrez_row_names_of_a_gene_map_are_its_ids(tmp_path):
    pd.DataFrame({"symbol": SYMBOLS[:20], "name": "x"}, ENTREZ).to_csv(tmp_path / "map.csv")
    gene_map = genome_of(ENTREZ, tmp_path / "map.csv")
    assert gene_map.names.to_dict() == dict(zip(ENTREZ, SYMBOLS, strict=False))


@pytest.mark.parametrize("name", ["ENTREZID", "entrezgene_id"])
def test_row_numbers_before_entrez_ids_are_dropped(read, name):
    table = COUNTS.set_axis(ENTREZ)
    assert read(table.reset_index(names=name)).to_dict() == table.to_dict()


def test_an_edge_list_cut_from_a_melted_matrix_keeps_its_weights(tmp_path):
    edges = pd.DataFrame({"gene1": [*"ab"], "gene2": [*"bc"], "value": [0.9, -0.9]})
    edges.set_axis([5, 7_000_000]).to_csv(tmp_path / "edges.csv")
    assert read_network(tmp_path / "edges.csv").to_numpy().tolist() == edges.to_numpy().tolist()


@pytest.mark.parametrize(
    ("step", "name"), [(1, "symbol"), (3, "symbol"), (900, "gene_id"), (900, "ensembl")]
)
def test_row_numbers_may_have_the_gaps_of_a_filter(read, step, name):
    table = COUNTS.reset_index(names=name).set_axis(range(20 * step, 0, -step))
    assert read(table).to_dict() == COUNTS.to_dict()


def test_numbers_that_could_be_ids_or_row_numbers_are_refused(read):
    with pytest.raises(
        InputError, match=r"900, 1800, 2700, \.\.\. could be gene ids or row numbers"
    ):
        read(COUNTS.reset_index(names="symbol").set_axis(range(900, 18_001, 900)))


@pytest.mark.parametrize("values", [COUNTS, np.log2(COUNTS)], ids=["counts", "logs"])
def test_samples_may_be_named_start_end_and_gc(read, values):
    names = ["Start", "Middle", "End", "GC"]
    assert read(values.set_axis(names, axis=1)).columns.tolist() == names


@pytest.mark.parametrize(
    "annotation",
    [
        {"Start": range(20), "End": range(50, 70), "GC": 0.41},
        {"start": range(10**6, 10**6 + 20), "gc": 41.5},
        {"Strand": "-", "Start": 90, "Stop": 10},
        {"Chr": "1;1", "Start": "10;50", "End": "20;70", "Strand": "+;+", "Length": 30},
        {"Chr": "1", "Start": 10, "End": 20, "start": 10, "end": 20},
        {"gc": 0.2},
    ],
    ids=["ordered", "large", "beside a strand", "two exons in every gene", "twice", "Plasmodium"],
)
def test_coordinates_and_gc_content_are_not_samples(read, annotation):
    table = pd.DataFrame(annotation, COUNTS.index).join(COUNTS)
    assert read(table).to_dict() == COUNTS.to_dict()
