"""Downloads, GEO, ArrayExpress and Affymetrix arrays, to plain tables."""
