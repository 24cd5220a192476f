"""The command `clean`."""

from pathlib import Path

from lexloom.cli.options import add_settings, settings_from
from lexloom.files import artifacts
from lexloom.terminal.options import AddCommand, Options


def add_commands(add: AddCommand) -> None:
    parser = add("clean", _clean)
    add_settings(parser, of_run=True)
    parser.add_argument("-n", "--dry-run", action="store_true", help="only list what would go")
    parser.add_argument("--all", action="store_true", help="also that of unfinished runs")


def _clean(options: Options) -> None:
    """Remove the cached work that the settings no longer use. Give those that you run with."""
    from lexloom.workflow import cleaning, locking, start

    settings = settings_from(options)
    with locking.sole_run(settings.output_folder):
        finished, unfinished = cleaning.unused(plan := start.make_plan(settings))
        start.warn_of_older_text(plan)
        size = _size(paths := finished + unfinished * options.all)
        for path in paths:
            print(path)
            if not options.dry_run:
                artifacts.discard(path)
    print(f"{'Would free' if options.dry_run else 'Freed'} {size}.")
    if unfinished and not options.all:
        print(f"Kept {_size(unfinished)} of unfinished runs or earlier releases; --all removes it.")


def _size(paths: list[Path]) -> str:
    files = (file for path in paths for file in (path, *path.rglob("*")) if file.is_file())
    return f"{sum(file.stat().st_size for file in files) / 1e6:,.1f} MB"
