# Each module's eigengene in turn, from genes by samples and each gene's module.
suppressMessages(library(WGCNA))

peer <- function(matrices) {
  unlist(moduleEigengenes(t(matrices[[1]]), matrices[[2]][, 1])$eigengenes)
}
