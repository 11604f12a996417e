# Writes fdrtool_answers.tsv, R's answers for test_fdr.py. Run it from this folder.
set.seed(1)
cases <- list(
  noise = rnorm(250),
  sparse = c(rnorm(280), rnorm(20, 5)),
  two_tails = c(rnorm(220), rnorm(50, 3), rnorm(30, -4)),
  ties = round(c(rnorm(270), rnorm(30, 4)), 1),
  heavy_tails = rt(250, 3),
  extreme = c(rnorm(230), rnorm(20, 30)),
  shifted = rnorm(250, 0.5)
)
answers <- lapply(names(cases), function(case) {
  # R's optimiser has an absolute tolerance, so a large scale makes its answer precise.
  x <- round(1000 * cases[[case]])
  fit <- fdrtool::fdrtool(x, plot = FALSE, verbose = FALSE)
  data.frame(case, x, q = signif(fit$qval, 6))
})
write.table(do.call(rbind, answers), "fdrtool_answers.tsv", sep = "\t", quote = FALSE, row.names = FALSE)
