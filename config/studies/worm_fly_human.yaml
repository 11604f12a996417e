method: orthoclust
description: >-
  Three species with the triplet term: the authors' worm and fly networks, a human network from
  Roadmap Epigenomics, and HomoloGene's human orthologs.
data: stand-in
species:
  worm: {network: <resources>/datasets/worm_fly/worm_network.tsv}
  fly: {network: <resources>/datasets/worm_fly/fly_network.tsv}
  human: {expression: <resources>/datasets/roadmap/human.tsv, transform: log2}
orthologs:
  - <resources>/datasets/worm_fly/orthologs.tsv
  - <resources>/datasets/homologs/worm_human.tsv
  - <resources>/datasets/homologs/fly_human.tsv
mode: paper
effort: 12
