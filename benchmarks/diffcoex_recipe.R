# DiffCoEx through WGCNA's functions, for r_peer.py and for the tests' stored answers.
suppressPackageStartupMessages(library(WGCNA))

height <- function(value) if (is.na(value)) NULL else value
tree_of <- function(distances) hclust(as.dist(distances), "average")

diffcoex <- function(sets, power, cut) {
  signed <- lapply(sets, function(x) { r <- cor(x, method = "spearman"); r * abs(r) })
  centre <- Reduce(`+`, signed) / length(sets)
  change <- Reduce(`+`, lapply(signed, function(a) abs(a - centre))) / (2 * (length(sets) - 1))
  distances <- TOMdist(change^(power / 2), verbose = 0)
  labels <- cutreeDynamic(tree_of(distances), height(cut), 20, distM = distances, deepSplit = 3,
                          pamRespectsDendro = FALSE, verbose = 0)
  if (all(labels == 0)) return(labels)
  mergeCloseModules(do.call(rbind, sets), as.numeric(labels), cutHeight = 0.2, verbose = 0)$colors
}

peer <- function(matrices) diffcoex(lapply(matrices, t), power = 6, cut = 0.996)
