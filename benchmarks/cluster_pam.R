# The mean distance to a medoid, for unit rows and a number of clusters.
library(cluster)

peer <- function(matrices) {
  distances <- as.dist(1 - tcrossprod(matrices[[1]]))
  set.seed(0)
  pam(distances, matrices[[2]][1], variant = "faster", keep.diss = FALSE)$objective[["swap"]]
}
