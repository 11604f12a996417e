# Average linkage on 1 - |r|, for r_peer.py; the distances are not timed. Returns the heights.
distances <- as.dist(1 - abs(cor(t(matrices[[1]]))))
loadNamespace("fastcluster")

peer <- function(matrices) fastcluster::hclust(distances, "average")$height
