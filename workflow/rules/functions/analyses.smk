# What the rules of ../analyses.smk call.


def rule_name(job, name):
    """A cluster job is told its rule on a command line, so the name keeps to plain characters."""
    return f"{job}_" + re.sub(r"[^A-Za-z0-9_]", lambda found: f"_{ord(found[0]):x}", name)


def job_inputs(job):
    def inputs(wildcards):
        runs = [path for own in job_batches(job)(wildcards).values() for path in own[0]]
        return [*result_files(wildcards.study, job.inputs), *dict.fromkeys(runs)]

    return inputs


def job_batches(job):
    return lambda wildcards: {
        name: (
            [path.replace("<results>", RESULTS, 1) for path in batch_files(wildcards.study, runs)],
            runs.total or study_of(wildcards)["runs"],
        )
        for name, runs in job.runs.items()
    }


def job_request(job, base, per_input_mb, per_further_mb):
    def request(wildcards, input, attempt):
        sizes = Path(RESULTS, wildcards.study, "work", "sizes.txt").read_text().split()
        further = job.megabytes([int(size) for size in sizes])
        return scaled(base + per_further_mb * further, per_input_mb)(wildcards, input, attempt)

    return request


def for_snakemake_report(name, job, path):
    output = f"<results>/{{study}}/{path}"
    title = job.figure_titles.get(path)
    return report(output, category=name, labels={"Result": title}) if title else output
