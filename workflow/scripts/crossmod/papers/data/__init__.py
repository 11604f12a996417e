"""The pinned public data, each to the plain tables that a user would bring."""
