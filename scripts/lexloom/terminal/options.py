"""Options that the branches' commands share."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.settings.config_files import read_local_file

if TYPE_CHECKING:
    from lexloom.settings.schema import Settings

Options = argparse.Namespace
# Takes a command's name and function, whose docstring is its help. Returns its parser.
AddCommand = Callable[[str, Callable[[Options], None]], argparse.ArgumentParser]


def add_results(parser: argparse.ArgumentParser, *, method: bool = True) -> None:
    parser.add_argument(
        "--results", metavar="FOLDER", help="a run's output (default: that of ./config.yaml)"
    )
    if method:
        parser.add_argument("--method", metavar="NAME", help="default: best")


def add_decisions(parser: argparse.ArgumentParser) -> None:
    text = "the reviewed pairs (default: the setting thesaurus.decisions)"
    parser.add_argument("--decisions", type=Path, metavar="FILE", help=text)


def results_folder(options: argparse.Namespace) -> str:
    return str(options.results or read_local_file().get("output") or "results")


def add_marked_texts(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help="with one word in [brackets]")
    parser.add_argument("--file", type=Path, metavar="FILE", help="many texts, one a line")
    parser.add_argument("--json", action="store_true", help="print JSON; with --file, JSON Lines")


def local_settings() -> "Settings":
    from lexloom.settings.schema import resolve

    return resolve(read_local_file())


def positive(text: str) -> int:
    if not text.isdigit() or not int(text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def add_top(parser: argparse.ArgumentParser, text: str = "default: 10") -> None:
    parser.add_argument("--top", type=positive, default=10, metavar="N", help=text)
