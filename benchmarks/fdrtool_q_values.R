# The q-values of one column against a fitted normal null, for r_peer.py.
library(fdrtool)

peer <- function(matrices) fdrtool(matrices[[1]][, 1], plot = FALSE, verbose = FALSE)$qval
