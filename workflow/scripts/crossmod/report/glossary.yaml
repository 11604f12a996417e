# The meanings of the columns that many tables have. A name also covers NAME_a and NAME_b.
module: Its number, from the largest.
size: The module's genes.
gene: The id under which it was measured.
symbol: The gene's name.
species: The species.
condition: The condition.
conditions: The conditions in which it holds.
group: The species or condition.
sample: The sample.
subject: The individual that gave the sample.
dataset: The other data set.
method: The method that found the modules.
p_value: The P-value, uncorrected.
q_value: The P-value, corrected for the false discovery rate.
confidence: From 0 to 1, how steadily the runs put the gene in this module.
in_modules: The modules that hold the gene.
other_names: Further names and ids that the search knows.
status: Whether it is in a module, in none, or was dropped before the search.
quality: The mean co-expression of the module's genes here.
present: Whether the module holds in this condition.
input: The file, species or condition.
finding: What was found in it.
count: How many.
detail: What was done, with examples.
check: Whether it is a guess or a loss.
file: The input file.
bytes: Its size.
sha256: Its checksum.
url: Where it was fetched from.
date: When it was fetched.
setting: A key of the study file.
value: Its value, or its default.
software: The package.
version: Its version.
