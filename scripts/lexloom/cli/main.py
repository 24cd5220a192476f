"""The command line. Each command imports what it needs only when it runs."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version

from lexloom.branches import BRANCHES, part
from lexloom.cli import clean, diff, export, init, run, sentences, serve
from lexloom.files.errors import LexloomError
from lexloom.files.text import without_controls


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("lexloom", description="Turn a corpus into lexical resources.")
    parser.add_argument("--version", action="version", version=version("lexloom"))
    groups = {"": parser.add_subparsers(required=True, metavar="COMMAND")}

    def add(name: str, function: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        (group, _, name), about = name.rpartition(" "), function.__doc__
        if group not in groups:
            parent = groups[""].add_parser(group, help="Score results by a run's own protocol.")
            groups[group] = parent.add_subparsers(required=True, metavar="WHAT")
        command = groups[group].add_parser(
            name, help=about, description=about, allow_abbrev=bool(group)
        )
        command.set_defaults(execute=function)
        return command

    of_branches = (part(branch, "commands") for branch in BRANCHES)
    for module in (run, init, sentences, *of_branches, export, serve, diff, clean):
        module.add_commands(add)
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    options, unknown = (parser := make_parser()).parse_known_args(arguments)
    if unknown and options.execute not in (run.run, clean.clean):
        parser.error(f"unrecognised arguments: {' '.join(unknown)}")
    options.snakemake = unknown
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a word's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options.execute(options)
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (LexloomError, OSError) as error:
        sys.exit(without_controls(f"lexloom: error: {error}"))
    except KeyboardInterrupt:
        sys.exit(130)
