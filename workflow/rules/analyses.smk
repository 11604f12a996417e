# Needs a Dataset, and annealing runs across species. Makes the modules and every analysis of them.
#
# A study gets a rule for each of its jobs, which follow from the declarations in crossmod/analyses.
from crossmod.analyses.jobs import jobs_of

JOBS = {name: jobs_of(study.settings) for name, study in STUDIES.items()}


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


for name, jobs in JOBS.items():
    for job in jobs:

        rule:
            name:
                rule_name(job.name, name)
            input:
                job_inputs(job),
            output:
                [for_snakemake_report(name, job, path) for path in job.outputs],
            log:
                f"<logs>/{{study}}/{job.name}.log",
            benchmark:
                f"<logs>/{{study}}/{job.name}.tsv"
            wildcard_constraints:
                study=re.escape(name),
            conda:
                "../../envs/environment.yaml"
            threads: usual_threads if job.is_parallel else 1
            resources:
                mem_mb=job_request(job, 1500 if job.figure_titles else 900, 6, 1),
                runtime=job_request(job, 15, 0.2, 0.01),
            params:
                job=lambda wildcards, job=job: job.plan,
                batches=job_batches(job),
                code=code("run_analyses.py", *job.modules),
            script:
                "../scripts/run_analyses.py"
