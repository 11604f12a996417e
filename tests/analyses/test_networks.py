import pandas as pd

from crossmod.analyses.networks import MOST_GENES, network_cores


def test_a_core_keeps_the_hubs_and_the_marked_genes():
    rim = [f"g{number}" for number in range(60)]
    star = pd.DataFrame(
        {"module": 1, "network": "n", "gene_a": "hub", "gene_b": rim, "weight": 0.5}
    )
    genes = pd.DataFrame({"species": "", "gene": ["hub", *rim], "label": "", "group": None})
    genes = genes.assign(is_marked=genes["gene"] == "g9").set_index(["species", "gene"])
    nodes, edges = network_cores(star.assign(species_a="", species_b=""), genes)
    assert (len(nodes), len(edges)) == (MOST_GENES, MOST_GENES - 1)
    assert {"hub", "g9"} <= set(nodes["gene"])
