"""The `crossmod` command: Snakemake on the packaged workflow, in a biologist's words."""

import gc
import io
import json
import sys
from contextlib import redirect_stderr
from pathlib import Path

from crossmod import __version__
from crossmod.errors import REFUSAL, InputError
from crossmod.home import ROOT
from crossmod.job import ALLOCATIONS_BETWEEN_COLLECTIONS

SLURM_PROFILE = "profiles/slurm"
HELP = """\
crossmod finds gene co-expression modules across species, tissues or conditions.

Usage:
  crossmod init [FOLDER]      write a commented study file for a folder of tables
  crossmod STUDY.yaml ...     run your studies; the same as --config studies=STUDY.yaml
  crossmod                    run the demo, on simulated data
  crossmod papers             reproduce the OrthoClust and C3D papers

Each study's results go to results/STUDY/. Open report.html there first.
A second run redoes only what has changed.

Options:
  --config studies=NAME       run an included study, such as mouse_liver or human_chimp
  --cores N                   use at most N cores (default: all)
  --directory FOLDER          write results/, logs/ and resources/ there
  --profile profiles/slurm    submit the jobs to a SLURM cluster
  --dry-run                   list the jobs, and run none
  --verbose                   show Snakemake's output, which otherwise goes to logs/crossmod.log
  --version                   show crossmod's version
  --help                      show this text

All of Snakemake's other options pass through. --snakemake-help lists them.\
"""


def main() -> None:
    arguments = sys.argv[1:]
    if {"-h", "--help"} & set(arguments):
        print(HELP)
    elif "--version" in arguments:
        print(f"crossmod {__version__}")
    elif arguments[:1] == ["init"]:
        _init(arguments[1:])
    else:
        sys.exit(_run(arguments))


def _init(arguments: list[str]) -> None:
    from crossmod.drafting.study_file import write_study_file

    try:
        if len(arguments) > 1:
            raise InputError("`init` takes one folder.")
        print(write_study_file(Path(*arguments)))
    except InputError as error:
        sys.exit(f"{REFUSAL}\n{error}")


def _run(arguments: list[str]) -> int:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    from snakemake.cli import args_to_api, parse_args
    from snakemake.utils import available_cpu_count

    from crossmod.report.progress import Progress

    passed = [_translated(argument) for argument in arguments if argument != "--verbose"]
    try:
        # Unless the options are wrong, all that this says is which profile it uses.
        with redirect_stderr(said := io.StringIO()):
            parser, options = parse_args(["--snakefile", str(ROOT / "Snakefile"), *passed])
    except SystemExit as stop:
        if not (mistake := said.getvalue().partition(": error: ")[2]):
            raise
        raise SystemExit(f"{REFUSAL}\n{mistake}See crossmod --help.") from stop
    if studies := [own for own in options.targets if own.lower().endswith((".yaml", ".yml"))]:
        options.targets = [own for own in options.targets if own not in studies]
        options.config = [
            *(options.config or []),
            f"studies={json.dumps(studies, ensure_ascii=False)}",
        ]
    if options.cores is None and options.jobs is None:
        options.cores = available_cpu_count()
    if "--verbose" in arguments:
        return int(not args_to_api(options, parser))
    with Progress(Path(options.directory or ".", "logs/crossmod.log")) as progress:
        progress.succeeded = args_to_api(options, parser)
    return int(not progress.succeeded)


def _translated(argument: str) -> str:
    """Let `profiles/slurm` name the packaged profile, unless the user has one by that name."""
    if argument.removeprefix("--profile=").rstrip("/") != SLURM_PROFILE:
        return "--help" if argument == "--snakemake-help" else argument
    folder = Path.cwd() if Path(SLURM_PROFILE).is_dir() else ROOT
    return argument.replace(SLURM_PROFILE, str(folder / SLURM_PROFILE))


if __name__ == "__main__":
    main()
