method: orthoclust
description: >-
  The OrthoClust authors' own worm and fly networks and orthologs. The expression, annotation,
  metagenes and sequence similarities that the modules are judged by are stand-ins.
data: authors
species:
  worm:
    network: <resources>/datasets/worm_fly/worm_network.tsv
    expression: <resources>/datasets/modencode/worm.tsv # for the single-species baselines
    go: <resources>/datasets/worm_fly_annotation/worm_go.tsv
    regulators: <resources>/datasets/worm_fly_annotation/worm_regulators.tsv
  fly:
    network: <resources>/datasets/worm_fly/fly_network.tsv
    expression: <resources>/datasets/modencode/fly.tsv
    go: <resources>/datasets/worm_fly_annotation/fly_go.tsv
    regulators: <resources>/datasets/worm_fly_annotation/fly_regulators.tsv
orthologs: [<resources>/datasets/worm_fly/orthologs.tsv]
metagenes: <resources>/datasets/homologs/metagenes.tsv
similarity: <resources>/datasets/homologs/similarity.tsv
transform: log2
kappa: 3
mode: paper
effort: 12
analyses: [kappa_scan, ortholog_weights, baselines, robustness, signs, optimizers]
