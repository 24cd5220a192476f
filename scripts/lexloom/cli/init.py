"""The command `init`."""

import re
from pathlib import Path

from lexloom.cli.options import preset_file
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.files.tree import ROOT
from lexloom.terminal.options import AddCommand, Options


def add_commands(add: AddCommand) -> None:
    parser = add("init", _init)
    parser.add_argument("--preset", metavar="NAME", help="start from a ready config")


def _init(options: Options) -> None:
    """Write a config.yaml to edit."""
    target = Path("config.yaml")
    preset = (
        preset_file(options.preset).read_text(encoding="utf-8") + "\n" if options.preset else ""
    )
    if target.exists():
        raise LexloomError("There is a config.yaml here already. Move it away first.")
    defaults = (ROOT / "config.yaml").read_text(encoding="utf-8")
    # Without a preset the section names stay, so that uncommenting one line is enough.
    keep = r"#|\s*$" if preset else r"#|\s*$|\s*\w+:\s*(#.*)?$"
    lines = (
        line if re.match(keep, line) else re.sub(r"^(\s*)", r"\1# ", line)
        for line in defaults.splitlines()
    )
    artifacts.write_text(target, preset + "\n".join(lines) + "\n")
    print("Wrote config.yaml. Edit it, then: lexloom run")
