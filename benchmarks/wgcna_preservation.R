# WGCNA's modulePreservation, for r_peer.py. Takes the reference, the test, each gene's module and
# the number of permutations. Returns the Zsummary of each module from 1.
suppressPackageStartupMessages(library(WGCNA))

peer <- function(matrices) {
  named <- function(values) list(data = `colnames<-`(t(values), seq_len(nrow(values))))
  labels <- matrices[[3]][, 1]
  found <- modulePreservation(
    list(reference = named(matrices[[1]]), test = named(matrices[[2]])),
    list(reference = labels),
    nPermutations = matrices[[4]][1, 1],
    randomSeed = 1,
    savePermutedStatistics = FALSE,
    verbose = 0
  )
  found$preservation$Z[[1]][[2]][as.character(seq_len(max(labels))), "Zsummary.pres"]
}
