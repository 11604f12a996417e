# The pairs of module and term at 5% FDR, from each gene's module and rows of gene and term.
library(Matrix)

peer <- function(matrices) {
  modules <- matrices[[1]][, 1]
  genes <- length(modules)
  sets <- sparseMatrix(matrices[[2]][, 1], matrices[[2]][, 2], x = 1)
  sets <- sets[, colSums(sets) >= 3]
  shared <- summary(sparseMatrix(modules, seq_len(genes), x = 1) %*% sets)
  sizes <- colSums(sets)[shared$j]
  p <- phyper(shared$x - 1, sizes, genes - sizes, tabulate(modules)[shared$i], lower.tail = FALSE)
  sum(sapply(split(p, shared$i), function(own) sum(p.adjust(own, "BH", ncol(sets)) <= 0.05)))
}
