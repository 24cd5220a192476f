"""Remove the cached work that the settings no longer use. Give the settings that you run with."""

import argparse
import shutil

from lexloom import artifacts
from lexloom.cli.options import ROOT, add_settings, settings_from
from lexloom.errors import LexloomError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings(parser)
    parser.add_argument("-n", "--dry-run", action="store_true", help="only list what would go")


def execute(options: argparse.Namespace) -> None:
    from lexloom.cli.locking import sole_run
    from lexloom.plan.plan import Plan

    plan = Plan(settings_from(options), ROOT / "scripts")
    for meta in plan.output.glob(f"*/{artifacts.META}"):
        if (last := artifacts.read_meta(meta.parent)["settings"]["corpus"]) != plan.settings.corpus:
            raise LexloomError(
                f"The last run read {', '.join(last) or 'the sample corpus'}, and these settings "
                "would remove all its work. Give 'clean' the options that you run with."
            )
    size = 0
    with sole_run(plan.output):
        for folder in plan.unused():
            size += sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
            print(folder)
            if not options.dry_run:
                shutil.rmtree(folder)
    print(f"{'Would free' if options.dry_run else 'Freed'} {size / 1e6:,.1f} MB.")
