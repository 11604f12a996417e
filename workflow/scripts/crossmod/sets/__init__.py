"""Sets of genes against each other, against annotation and against networks."""
