"""The command `run`."""

import gc
import io
import sys
from argparse import ArgumentParser
from contextlib import nullcontext, redirect_stderr
from pathlib import Path

from lexloom.branches import BRANCHES
from lexloom.cli.options import add_settings, settings_from
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.files.hashes import digest
from lexloom.files.tree import ROOT
from lexloom.terminal.options import AddCommand, Options


def add_commands(add: AddCommand) -> None:
    parser = add("run", run)
    parser.usage = (
        "lexloom run [TARGET]... [--corpus PATH]... [--set NAME=VALUE]... [Snakemake's options]"
    )
    parser.epilog = f"Targets: {', '.join(BRANCHES)}. The first is the default."
    add_settings(parser, of_run=True)
    parser.add_argument("--profile", help="slurm, cluster-generic, or any Snakemake profile")
    parser.add_argument("--verbose", action="store_true", help="show all that Snakemake says")


def run(options: Options) -> None:
    """Run the workflow in this folder. The targets and all other options go to Snakemake."""
    gc.set_threshold(200_000)  # importing and planning make many objects, and hardly any cycles
    from snakemake.cli import args_to_api

    from lexloom.cli.narration import narrated
    from lexloom.runs.run import Run

    parser, asked = _snakemake_options(options)
    is_raw = options.verbose or asked.printshellcmds or asked.quiet is not None
    with nullcontext() if is_raw else narrated():
        if not args_to_api(asked, parser):
            sys.exit(1)
    if Run.latest and Run.latest.leads:
        Run.latest.announce()  # Snakemake has done so only if it ran a job


def _snakemake_options(options: Options) -> tuple[ArgumentParser, Options]:
    from snakemake.cli import parse_args
    from snakemake.exceptions import CliException, WorkflowError
    from snakemake.utils import available_cpu_count

    arguments = [*options.snakemake, "--snakefile", str(ROOT / "Snakefile")]
    arguments += ["--configfile", str(_stored(settings_from(options).model_dump_json(indent=1)))]
    if options.profile:
        shipped = ROOT / "workflow" / "profiles" / options.profile
        is_shipped = shipped.is_dir() and not Path(options.profile).exists()
        arguments += ["--profile", str(shipped) if is_shipped else options.profile]
    try:
        with redirect_stderr(said := io.StringIO()):  # it would name its profiles on every run
            parser, asked = parse_args(arguments)
    except (CliException, WorkflowError) as error:
        raise LexloomError(str(error)) from error
    except SystemExit:
        print(said.getvalue(), end="", file=sys.stderr)
        raise
    if asked.directory:
        raise LexloomError(
            "Change to the folder first, or move the results with --set output=FOLDER."
        )
    # As in our default profile, which a profiles/default in the user's folder would replace.
    asked.nolock, asked.ignore_incomplete = True, not asked.rerun_incomplete
    if asked.cores is None and asked.jobs is None and not options.profile:
        asked.cores = available_cpu_count()
    return parser, asked


def _stored(settings: str) -> Path:
    """A cluster's jobs read this file again, so it is named for its content."""
    from lexloom.steps.host import STATE

    file = STATE / f"settings-{digest(settings)}.json"
    if not file.exists():
        artifacts.write_text(file, settings)
    return file.resolve()
