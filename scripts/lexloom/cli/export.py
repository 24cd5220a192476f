"""The command `export`. It asks the branch whose commands have the format among their `EXPORTS`."""

import argparse
from pathlib import Path

from lexloom.branches import BRANCHES, part
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.published.branch import find
from lexloom.terminal.options import AddCommand, Options, add_decisions, add_results, results_folder


def add_commands(add: AddCommand) -> None:
    parser = add("export", _export)
    formats = (x for branch in BRANCHES for x in _formats(branch))
    parser.add_argument("format", choices=list(dict.fromkeys(formats)))
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
    for flag, verb in (("--accept", "add"), ("--reject", "remove")):
        parser.add_argument(flag, type=Path, metavar="FILE", help=f"pairs or groups to {verb}")
    add_decisions(parser)
    add_results(parser)
    for branch in BRANCHES:
        _add_options_of(branch, parser)


def _formats(branch: str) -> tuple[str, ...]:
    return getattr(part(branch, "commands"), "EXPORTS", ())


def _add_options_of(branch: str, parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    if hasattr(commands := part(branch, "commands"), "add_export_options"):
        commands.add_export_options(parser.add_argument_group(f"for a {branch} only"))
    return parser


def _export(options: Options) -> None:
    """Write search rules for an engine, or a thesaurus as SKOS, TBX, TSV or word2vec."""
    results = Path(results_folder(options))
    able = [branch for branch in BRANCHES if options.format in _formats(branch)]
    # Of the branches that have run there, the last that has the method.
    ran = [x for x in able if _methods(results, x)] or able[:1]
    chosen = next((x for x in ran[::-1] if options.method in _methods(results, x)), ran[-1])
    for other in set(able) - {chosen}:
        defaults = vars(_add_options_of(other, argparse.ArgumentParser()).parse_args([]))
        if given := [x.replace("_", "-") for x in defaults if getattr(options, x) != defaults[x]]:
            raise LexloomError(
                f"--{given[0]} applies to the {other}, and this export is of {chosen}. "
                f"Leave it out, or give --results {results / other}."
            )
    part(chosen, "commands").export(options)


def _methods(results: Path, branch: str) -> list[str]:
    folder = find(results.expanduser(), branch)
    return list(artifacts.read_meta(folder)["methods"]) if folder else []
