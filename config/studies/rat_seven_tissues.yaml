# Not yet run against the live archives: docs/reproduction.md lists what is unconfirmed.
method: c3d
description: The C3D paper's seven tissues of recombinant inbred rats, from ArrayExpress.
data: authors
conditions:
  adrenal: {accession: E-TABM-457, average_by: strain}
  aorta: {accession: E-MTAB-322, average_by: strain}
  fat: {accession: E-AFMX-7, keep: {tissue: ["*fat*", "*adipose*"]}, average_by: strain}
  kidney: {accession: E-AFMX-7, keep: {tissue: "*kidney*"}, average_by: strain}
  left_ventricle: {accession: E-MIMR-222, average_by: strain}
  liver: {accession: E-MTAB-323, average_by: strain}
  skeletal_muscle: {accession: E-TABM-458, average_by: strain}
transform: none
top_genes: 15000
mode: paper
error_rate: 0.2
max_p: 0.001
covariates: [] # as published
gene_map: <resources>/datasets/rat_probes/gene_map.tsv
go: <resources>/downloads/rat_go/gene_association.rgd.gz
gene_sets: # all but the pathways are human, and are matched through orthologs
  pathways: <resources>/downloads/rat_pathways/Pathways_Reactome_Rattus_norvegicus_EntrezID.gmt
  cell_types: <resources>/downloads/human_cell_types/c8.all.v2023.2.Hs.symbols.gmt
  motif_targets: <resources>/downloads/human_motif_targets/c3.tft.v7.0.symbols.gmt
  diseases: <resources>/downloads/human_diseases/DisGeNET.txt
interactions: <resources>/downloads/human_interactions/BioGRID.txt
replication:
  human_heart:
    expression: {accession: GSE5406, keep: {any: ["*ischemic*", "*idiopathic*"]}}
  human_liver:
    expression: GSE9588
highlight:
  heat_shock: [Hsp90b1, Hspa5, Hspb8, Hsph1, Hsf1]
  cardiomyopathy: [Bag3, Cryab, Kras, Emd, Plec]
  interferon: [Irf7]
analyses: [differential_expression]
