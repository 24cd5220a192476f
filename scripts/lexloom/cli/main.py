"""The command line. Each command imports what it needs only when it runs."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from lexloom.cli import (
    change,
    clean,
    export,
    init,
    neighbours,
    polar,
    run,
    score,
    sentences,
    substitute,
)
from lexloom.files.errors import LexloomError

_COMMANDS = (run, init, sentences, neighbours, change, substitute, polar, export, score, clean)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("lexloom", description="Turn a corpus into lexical resources.")
    parser.add_argument("--version", action="version", version=version("lexloom"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in _COMMANDS:
        name, summary = module.__name__.rpartition(".")[2], module.__doc__
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(command=module)
        module.add_arguments(command)
    options, unknown = parser.parse_known_args(arguments)
    if unknown and options.command is not run:
        parser.error(f"unrecognised arguments: {' '.join(unknown)}")
    options.snakemake = unknown
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a word's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options.command.execute(options)
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (LexloomError, OSError) as error:
        sys.exit(f"lexloom: error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
