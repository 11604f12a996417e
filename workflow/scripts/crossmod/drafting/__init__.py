"""`crossmod init`: from a folder of tables to a study file."""
