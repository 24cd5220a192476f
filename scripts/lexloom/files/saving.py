"""Saving the tables that users keep and edit, which no run can make again."""

import os
import re
import stat
from pathlib import Path

from filelock import FileLock

from lexloom.files import artifacts

FORMULA_SIGNS = "=+@-"


def beside(path: Path, ending: str) -> Path:
    """A hidden file that belongs to this one, whichever link leads to it."""
    real = Path(os.path.realpath(path))
    return real.with_name(f".{real.name}.{ending}")


def stamp(path: Path) -> str:
    """It changes when the file does."""
    found = path.stat() if path.exists() else None
    return f"{found.st_ino}-{found.st_size}-{found.st_ctime_ns}" if found else "none"


def lock(path: Path) -> FileLock:
    """Whoever may write to the file may take its lock."""
    mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else 0
    return FileLock(beside(path, "lock"), mode=mode | 0o644)


def save(path: Path, text: str) -> None:
    with artifacts.writing(path) as partial, partial.open("wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())


def escaped(cell: str, signs: str = "#") -> str:
    """With an apostrophe before a sign that would start a comment, or a spreadsheet's formula."""
    return f"'{cell}" if cell.startswith(tuple(signs)) else cell


def unescaped(cell: str) -> str:
    return re.sub(f"^'(?=[#{FORMULA_SIGNS}])", "", cell)
