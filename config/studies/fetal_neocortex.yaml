# Not yet run against the live archives: docs/reproduction.md lists what is unconfirmed.
method: c3d
description: The C3D paper's four zones of the human fetal neocortex, from GEO.
data: authors
expression:
  accession: GSE38805
  file: GSE38805_human_FPKM.txt.gz
  titles: (?P<subject>.+)_(?P<condition>VZ|ISVZ|OSVZ|CP)
transform: log2
min_expression: 1 # our choice: the paper's main text gives no rule for its expressed genes
mode: paper
error_rate: 0.2
max_p: 0.001
covariates: [] # as published
gene_map: <resources>/datasets/human_genes/gene_map.tsv
gene_sets:
  go_process: <resources>/downloads/human_go_process/c5.bp.v6.2.symbols.gmt
  pathways: <resources>/downloads/human_pathways/Pathways_Reactome_Homo_sapiens_EntrezID.gmt
  cell_types: <resources>/downloads/human_cell_types/c8.all.v2023.2.Hs.symbols.gmt
  motif_targets: <resources>/downloads/human_motif_targets/c3.tft.v7.0.symbols.gmt
  diseases: <resources>/downloads/human_diseases/DisGeNET.txt
interactions: <resources>/downloads/human_interactions/BioGRID.txt
analyses: [differential_expression]
