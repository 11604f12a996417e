# The hybrid tree cut on 1 - |r|, for r_peer.py; the tree is not timed. Returns the labels.
library(dynamicTreeCut)
distances <- 1 - abs(cor(t(matrices[[1]])))
tree <- fastcluster::hclust(as.dist(distances), "average")

peer <- function(matrices) {
  cutreeDynamic(tree, minClusterSize = 20, distM = distances, deepSplit = 2, verbose = 0)
}
