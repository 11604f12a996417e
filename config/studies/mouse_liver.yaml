method: c3d
description: >-
  Livers of 134 female and 124 male F2 mice (Ghazalpour et al. 2006), with body weight and other
  traits. These are the data of the WGCNA tutorial.
expression: <resources>/datasets/mouse_liver/expression.tsv
samples: <resources>/datasets/mouse_liver/samples.tsv
gene_map: <resources>/datasets/mouse_liver/gene_map.tsv
gene_sets: # human, and matched by gene symbol
  go_process: <resources>/downloads/human_go_process/c5.bp.v6.2.symbols.gmt
  cell_types: <resources>/downloads/human_cell_types/c8.all.v2023.2.Hs.symbols.gmt
pages: 10
