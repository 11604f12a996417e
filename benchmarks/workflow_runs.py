"""Run the workflow, and profile it from its terminal output, logs and benchmark files."""

import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

import pandas as pd
import yaml

from harness import ROOT, Row, timed
from releases import FIRST_RELEASE, first_release

STUDY = ("--config", "studies=mine.yaml")
# Below this, a job's CPU time and its seconds are too coarse to divide.
MEASURABLE_SECONDS = 1


def write_study(folder: Path, settings: dict, tables: Mapping[str, pd.DataFrame]) -> None:
    """Save the study that STUDY names, and each table as NAME.tsv."""
    for name, table in tables.items():
        has_ids = not isinstance(table.index, pd.RangeIndex)
        table.round(4).to_csv(folder / f"{name}.tsv", sep="\t", index=has_ids)
    (folder / "mine.yaml").write_text(yaml.safe_dump(settings))


def write_species(
    folder: Path, expression: Mapping[str, pd.DataFrame], orthologs: list[pd.DataFrame]
) -> None:
    pairs = {"_".join(table.columns): table for table in orthologs}
    settings = {
        "method": "orthoclust",
        "species": {name: {"expression": f"{name}.tsv"} for name in expression},
        "orthologs": [f"{name}.tsv" for name in pairs],
    }
    write_study(folder, settings, {**expression, **pairs})


def write_conditions(folder: Path, expression: Mapping[str, pd.DataFrame]) -> None:
    conditions = {name: f"{name}.tsv" for name in expression}
    write_study(folder, {"method": "c3d", "conditions": conditions}, expression)


def run_workflow(
    task: str, folder: Path, *arguments: str, cores: int = 2, **environment: str
) -> Iterator[Row]:
    """Time one run in `folder`, and leave its profile there as jobs.tsv."""
    command = [str(ROOT / "run"), "--verbose", "--cores", str(cores), *arguments]
    before = _children_cpu()
    with (folder / "terminal.txt").open("w") as terminal:
        start = partial(subprocess.run, cwd=folder, env=os.environ | environment, stderr=terminal)
        wall = timed(lambda: start(command, check=True)).wall
    cpu = _children_cpu() - before
    jobs = profile(folder)
    jobs.to_csv(folder / "jobs.tsv", sep="\t", index=False)
    if jobs.empty:
        yield Row(task, "s", wall, note="no jobs")
        return
    overhead = f"{1 - jobs['cpu'].sum() / cpu:.0%} of {cpu:.0f} CPU s in start-up and scheduling"
    yield Row(task, "s", wall, note=f"{len(jobs)} jobs; {overhead}")
    timeable = jobs[jobs["seconds"] >= MEASURABLE_SECONDS]
    shares = {
        "CPU s of the costliest rules": jobs.groupby("rule")["cpu"].sum(),
        "peak MB of the largest": jobs.groupby("rule")["peak_mb"].max(),
        "peak memory over the request": _worst(jobs, "peak_mb / mem_mb"),
        "cores kept busy per declared thread": _worst(timeable, "cpu / seconds / threads"),
    }
    for unit, by_rule in shares.items():
        note = ", ".join(f"{rule} {value:.4g}" for rule, value in by_rule.nlargest(6).items())
        yield Row(task, unit, by_rule.max(), note=note)


def beside_first_release(task: str, folder: Path) -> Iterator[Row]:
    """Run a study as it is today, and then by the first release, with the same libraries."""
    rows = list(run_workflow(task, folder, *STUDY))
    with tempfile.TemporaryDirectory() as results:
        snakefile = first_release(ROOT / "benchmarks/results") / "Snakefile"
        command = [sys.executable, "-m", "snakemake", "-s", snakefile, "-c", "2", "-d", results]
        command += ["--config", f"studies={folder / 'mine.yaml'}"]
        start = partial(subprocess.run, env=os.environ | {"PYTHONPATH": ""}, capture_output=True)
        peer = timed(lambda: start(command, check=True))
    yield rows[0]._replace(peer=f"commit {FIRST_RELEASE}", peer_value=peer.wall)
    yield from rows[1:]


def profile(folder: Path) -> pd.DataFrame:
    """List the last run's jobs: what each asked for, and what its own work took."""
    jobs = []
    blocks = r"^\w*rule (\w+):\n((?: .*\n)+)"
    for rule, block in re.findall(blocks, (folder / "terminal.txt").read_text(), re.MULTILINE):
        said = dict(re.findall(r"(\w+)(?:: |=)(\S+?),?\s", block))
        if "benchmark" not in said:
            continue
        seconds, cpu = re.findall(r"([\d.]+) s\b", (folder / said["log"]).read_text())
        sampled = pd.read_csv(folder / said["benchmark"], sep="\t", na_values="-")
        jobs.append(
            {
                "rule": rule,
                "log": said["log"],
                "threads": int(said.get("threads", 1)),
                "mem_mb": float(said.get("mem_mb", "nan")),
                "seconds": float(seconds),
                "cpu": float(cpu),
                "peak_mb": sampled["max_rss"][0],
            }
        )
    return pd.DataFrame(jobs)


def _worst(jobs: pd.DataFrame, ratio: str) -> pd.Series:
    return jobs.assign(ratio=jobs.eval(ratio)).groupby("rule")["ratio"].max()


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
