include: "workflow/Snakefile"


from crossmod.locks import hold_locks, remove_abandoned_locks
from crossmod.report.terminal import closing_lines

remove_abandoned_locks(Path(".snakemake", "locks"))


onstart:
    # Cluster jobs outlive a killed run, so there the lock stays until the user lifts it.
    if workflow.local_exec:
        hold_locks(getattr(workflow.persistence, "_lockfile", {}).values())


onsuccess:
    print(*closing_lines(), sep="\n", file=sys.stderr)


# Snakemake ignores the default target of an included file.
rule default:
    default_target: True
    input:
        rules.all.input,
