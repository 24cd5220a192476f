"""An export for the browser. The command itself makes it, so it is the terminal's to the byte."""

import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

from lexloom.files.errors import LexloomError
from lexloom.published.formats import Exports

_LONGEST_NOTES = 3000  # characters; they travel in a header


def download(exports: Exports, form: str, folder: Path) -> tuple[str, bytes, str]:
    """Its file's name, its content, and what the command said. A folder comes as a zip."""
    with tempfile.TemporaryDirectory() as temporary:
        out = Path(temporary, exports.formats[form].file)
        command = [exports.command, form, f"--results={folder}", f"--out={out}"]
        done = subprocess.run(
            [sys.executable, "-P", "-m", "lexloom", *command], capture_output=True, text=True
        )
        if done.returncode:
            raise LexloomError(done.stderr.strip().removeprefix("lexloom: error: "))
        if out.is_dir():
            out = Path(shutil.make_archive(str(out), "zip", temporary, out.name))
        return out.name, out.read_bytes(), textwrap.shorten(done.stderr, _LONGEST_NOTES)
