method: orthoclust
description: >-
  Networks among the worm and fly genes that have orthologs, with non-coding RNAs mapped to the
  modules. The orthologs are the authors'; expression and annotation are stand-ins.
data: stand-in
core: true
species:
  worm:
    expression: <resources>/datasets/modencode/worm.tsv
    go: <resources>/datasets/worm_fly_annotation/worm_go.tsv
    ncrna_expression: <resources>/datasets/modencode_ncrna/worm.tsv
    ncrna_classes: <resources>/datasets/modencode_ncrna/worm_classes.tsv
  fly:
    expression: <resources>/datasets/modencode/fly.tsv
    go: <resources>/datasets/worm_fly_annotation/fly_go.tsv
    ncrna_expression: <resources>/datasets/modencode_ncrna/fly.tsv
    ncrna_classes: <resources>/datasets/modencode_ncrna/fly_classes.tsv
orthologs: [<resources>/datasets/worm_fly/orthologs.tsv]
metagenes: <resources>/datasets/homologs/metagenes.tsv
transform: log2
kappa: auto
mode: paper
effort: 12
