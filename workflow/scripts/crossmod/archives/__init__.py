"""Downloads, GEO, ArrayExpress and Affymetrix arrays, to the plain tables that a user would bring."""
