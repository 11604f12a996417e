from crossmod.papers.data import gene_maps


def test_rat_genes_reach_rgd_and_their_human_orthologs(mirrored):
    files = {name: mirrored(name) for name in ("rat_ids", "rat_orthologs")}
    genes = gene_maps.rat_genes(**files)["gene_map"].set_index("gene")
    assert list(genes.loc["ENSRNOG00000000007"]) == ["Gad1", "24379", "2652", "GAD1"]


def test_probes_get_current_symbols_and_keep_former_ones(mirrored):
    files = {name: mirrored(name) for name in ("human_brain_probes", "human_ids")}
    probes = gene_maps.human_probes(**files)["gene_map"].set_index("probe")
    assert probes.loc["ILMN_1722532", "symbol"] == "KDM3A"
    assert "JMJD1A" in probes.loc["ILMN_1722532", "any_symbol"].split("|")
    assert "C12orf57" in set(probes["symbol"])  # C12ORF57 on the array
