# Writes R's answers on the inputs of baseline_cases.py. Run in this folder, with NumPy installed:
#   Rscript baseline_answers.R
source("../../benchmarks/diffcoex_recipe.R")
# WGCNA forces a garbage collection at every step, which would take most of the time.
unlockBinding("gc", baseenv())
assign("gc", function(...) matrix(0, 2, 6), baseenv())

folder <- tempfile()
dir.create(folder)
stopifnot(system2("python", c("baseline_cases.py", folder)) == 0)
answers <- list()
keep <- function(case, task, options, values) {
  text <- paste(values, collapse = " ")
  answers[[length(answers) + 1]] <<- data.frame(case, task, options = toString(options), text)
}

for (case in list.files(folder)) {
  message(case)
  files <- list.files(file.path(folder, case), full.names = TRUE)
  sets <- lapply(files, function(file) t(unname(as.matrix(read.table(file)))))

  for (power in c(3, 6, 12)) for (cut in c(0.995, NA)) {
    found <- blockwiseConsensusModules(
      lapply(sets, function(x) list(data = x)), power = power, detectCutHeight = height(cut),
      sampleForCalibration = FALSE, numericLabels = TRUE, saveIndividualTOMs = FALSE,
      useDiskCache = FALSE, verbose = 0
    )
    keep(case, "wgcna", c(power, cut), found$colors)
  }
  for (power in c(3, 6)) for (cut in c(0.996, NA)) {
    keep(case, "diffcoex", c(power, cut), diffcoex(sets, power, cut))
  }
  for (at in seq_along(sets)) {
    capture.output(fit <- pickSoftThreshold(sets[[at]]))
    keep(case, "fits", at - 1, round(fit$fitIndices$SFT.R.sq, 8))
    keep(case, "power", at - 1, fit$powerEstimate)
  }

  if (ncol(sets[[1]]) > 500) next
  distances <- 1 - abs(cor(sets[[1]]))
  tree <- tree_of(distances)
  grid <- expand.grid(pam = 0:2, deep = 0:4, size = c(3, 9, 20), cut = c(NA, 0.1, 0.5, 0.7, 2))
  for (row in split(grid, seq_len(nrow(grid)))) {
    labels <- cutreeDynamic(tree, height(row$cut), row$size, distM = distances,
                            deepSplit = row$deep, pamStage = row$pam > 0,
                            pamRespectsDendro = row$pam == 2, verbose = 0)
    keep(case, "cut", unlist(row), labels)
  }
}
write.table(do.call(rbind, answers), xzfile("baseline_answers.tsv.xz"), sep = "\t",
            quote = FALSE, row.names = FALSE)
