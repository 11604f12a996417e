method: orthoclust
description: >-
  Worm and fly networks rebuilt from the modENCODE time courses. These FPKM tables are a later
  quantification than the paper's.
data: stand-in
species:
  worm: {expression: <resources>/datasets/modencode/worm.tsv}
  fly: {expression: <resources>/datasets/modencode/fly.tsv}
orthologs: [<resources>/datasets/worm_fly/orthologs.tsv]
transform: log2
mode: paper
effort: 12
