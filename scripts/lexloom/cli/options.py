"""Options that several commands share, and where the workflow's files are."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.files.errors import LexloomError, did_you_mean

if TYPE_CHECKING:
    from lexloom.settings.schema import Settings

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries a copy of the checkout's tree.
ROOT = _PACKAGE / "_workflow" if (_PACKAGE / "_workflow").is_dir() else _PACKAGE.parents[1]


def preset_file(name: str) -> Path:
    presets = {file.stem: file for file in (ROOT / "workflow" / "presets").glob("*.yaml")}
    if name not in presets:
        raise LexloomError(f"There is no preset '{name}'. {did_you_mean(name, presets)}")
    return presets[name]


def add_settings(parser: argparse.ArgumentParser) -> None:
    for flag, metavar, text in (
        ("--corpus", "PATH", "a file, folder or glob to read; may be repeated"),
        ("--set", "NAME=VALUE", "change a setting, as in contexts.max=50; may be repeated"),
        ("--configfile", "FILE", "settings over those of ./config.yaml; may be repeated"),
    ):
        parser.add_argument(flag, metavar=metavar, help=text, action="append", default=[])
    parser.add_argument("--preset", metavar="NAME", help="settings from a ready config")


def settings_from(options: argparse.Namespace) -> "Settings":
    """./config.yaml, then the preset, config files, --corpus and --set, each over the last."""
    from lexloom.settings.files import read_assignment, read_file, read_local_file
    from lexloom.settings.schema import resolve

    files = [preset_file(options.preset)] if options.preset else []
    files += map(Path, options.configfile)
    return resolve(
        read_local_file(),
        *map(read_file, files),
        {"corpus": options.corpus} if options.corpus else {},
        *map(read_assignment, options.set),
    )


def add_results(parser: argparse.ArgumentParser, *, method: bool = True) -> None:
    parser.add_argument(
        "--results", metavar="FOLDER", help="a run's output (default: that of ./config.yaml)"
    )
    if method:
        parser.add_argument("--method", metavar="NAME", help="default: best")


def results_folder(options: argparse.Namespace) -> str:
    from lexloom.settings.files import read_local_file

    return str(options.results or read_local_file().get("output") or "results")


def add_marked_texts(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help="with one word in [brackets]")
    parser.add_argument("--file", type=Path, metavar="FILE", help="many texts, one a line")
    parser.add_argument("--json", action="store_true", help="print JSON; with --file, JSON Lines")


def local_settings() -> "Settings":
    from lexloom.settings.files import read_local_file
    from lexloom.settings.schema import resolve

    return resolve(read_local_file())


def configured_model(settings: "Settings") -> str | None:
    from lexloom.settings.schema import DEFAULT_MODEL

    return None if settings.encoder.model == DEFAULT_MODEL else settings.encoder.model


def positive(text: str) -> int:
    if not text.isdigit() or not int(text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)
