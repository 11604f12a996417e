method: orthoclust
description: Human and chimpanzee stem cells over four days of differentiation to endoderm (Blake et al. 2018).
species:
  human:
    expression: <resources>/datasets/human_chimp/human.tsv
    samples: <resources>/datasets/human_chimp/human_samples.tsv
  chimp:
    expression: <resources>/datasets/human_chimp/chimp.tsv
    samples: <resources>/datasets/human_chimp/chimp_samples.tsv
orthologs: [<resources>/datasets/human_chimp/orthologs.tsv]
# Both species' genes go by the human ids, so one map and one collection serve both.
gene_map: <resources>/datasets/human_genes/gene_map.tsv
gene_sets:
  go_process: <resources>/downloads/human_go_process/c5.bp.v6.2.symbols.gmt
pages: 10
