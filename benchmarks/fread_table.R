# data.table's reader, on the file that the first table names. Gives the size and the sum.
peer <- function(matrices) {
  table <- data.table::fread(matrices[[1]][1, 1], nThread = 1)
  c(nrow(table), ncol(table) - 1, sum(table[[2]]))
}
invisible(loadNamespace("data.table"))
