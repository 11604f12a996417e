"""The report, the summary on the terminal, and the look that all figures share."""
