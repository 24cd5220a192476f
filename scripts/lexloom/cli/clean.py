"""The command `clean`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

from lexloom.branches import BRANCHES
from lexloom.cli.options import add_settings, settings_from
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.terminal.options import AddCommand, Options


def add_commands(add: AddCommand) -> None:
    parser = add("clean", clean)
    add_settings(parser, of_run=True)
    parser.add_argument("-n", "--dry-run", action="store_true", help="only list what would go")
    parser.add_argument("--all", action="store_true", help="also that of unfinished runs")


def clean(options: Options) -> None:
    """Remove the cached work that the settings no longer use. Give those that you run with."""
    from lexloom.cache import cleaning, keeping
    from lexloom.cache.lock import lock
    from lexloom.runs.notices import warn_of_older_text

    settings = settings_from(options, _take_run_options(options) if options.snakemake else {})
    with lock(settings.output_folder) if settings.output_folder.exists() else nullcontext():
        finished, unfinished = cleaning.unused(plan := keeping.make_plan(settings))
        warn_of_older_text(plan)
        size = _size(paths := finished + unfinished * options.all)
        for path in paths:
            print(path)
            if not options.dry_run:
                artifacts.discard(path)
    print(f"{'Would free' if options.dry_run else 'Freed'} {size}.")
    if unfinished and not options.all:
        print(f"Kept {_size(unfinished)} of unfinished runs or earlier releases; --all removes it.")


def _take_run_options(options: Options) -> dict[str, Any]:
    """Most of Snakemake's options change no result. Returns the settings of its `--config`."""
    from snakemake.cli import get_argument_parser, parse_config

    asked, unknown = get_argument_parser().parse_known_args(options.snakemake)
    unknown += [x for x in asked.targets or () if x not in BRANCHES and not Path(x).exists()]
    if unknown := unknown + ["--directory"] * bool(asked.directory):
        raise LexloomError(f"unrecognised arguments: {' '.join(unknown)}")
    options.dry_run |= asked.dryrun
    return dict(parse_config(asked.config))


def _size(paths: list[Path]) -> str:
    files = (file for path in paths for file in (path, *path.rglob("*")) if file.is_file())
    return f"{sum(file.stat().st_size for file in files) / 1e6:,.1f} MB"
