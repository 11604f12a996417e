"""The search for co-expressed genes that the refined modes of both methods share."""
