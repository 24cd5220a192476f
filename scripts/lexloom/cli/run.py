"""Run the workflow in this folder. The target and all other options go to Snakemake."""

import argparse
import json
import sys
from contextlib import nullcontext
from pathlib import Path

from lexloom.cli import summary
from lexloom.cli.options import ROOT, add_settings, settings_from
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.workflow import orphans

_NOT_BUILDING = (
    *("dryrun", "report", "dag", "rulegraph", "filegraph", "d3dag", "lint", "unlock", "summary"),
    *("detailed_summary", "list_rules", "list_target_rules", "list_changes"),
    *("conda_create_envs_only", "delete_all_output"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "lexloom run [TARGET] [--corpus PATH]... [--set NAME=VALUE]... [Snakemake's options]"
    )
    add_settings(parser)
    parser.add_argument("--profile", help="slurm, cluster-generic, or any Snakemake profile")
    parser.add_argument(
        "--keep-cached",
        action="store_true",
        help="keep encoded and trained work even if the code that made it has changed",
    )


def execute(options: argparse.Namespace) -> None:
    from snakemake import cli

    from lexloom.cli.locking import STATE, sole_run
    from lexloom.files.hashes import text_id
    from lexloom.plan.start import asked_branches

    if options.keep_cached:
        options.set.append("compute.keep_cached=true")
    settings = settings_from(options)
    # Cluster jobs read this file again, so it is named for its content and never rewritten.
    text = json.dumps(settings.model_dump(), indent=1)
    file = STATE / f"settings-{text_id(text):x}.json"
    if not file.exists():
        artifacts.write_text(file, text)
    arguments = [*options.snakemake, "--snakefile", str(ROOT / "Snakefile"), "--rerun-incomplete"]
    asked = cli.get_argument_parser().parse_args(options.snakemake)
    if asked.directory:
        raise LexloomError(
            "Change to the folder first, or move the results with --set output=FOLDER."
        )
    arguments += ["--configfile", str(file.resolve())]
    if options.profile:
        shipped = ROOT / "workflow" / "profiles" / options.profile
        is_shipped = shipped.is_dir() and not Path(options.profile).exists()
        arguments += ["--profile", str(shipped) if is_shipped else options.profile]
    elif asked.cores is None and asked.jobs is None:
        arguments += ["--cores", "all"]
    if sys.stdout.isatty() and not asked.dryrun and asked.quiet is None:
        arguments += ["--quiet", "rules", "host", "progress"]  # the stages show their own
    sys.argv[1:] = arguments  # where the Snakefile looks for the targets
    orphans.hold()
    with nullcontext() if asked.dryrun else sole_run(settings.output_folder):
        try:
            cli.main(arguments)
        except SystemExit as stop:
            if stop.code:
                raise
    if not any(getattr(asked, name, None) for name in _NOT_BUILDING):
        summary.announce(settings.output, *asked_branches(arguments))
