"""What a stage shows while it works. Stdout is the user's terminal; stderr is the log."""

import shutil
import sys
from typing import Any

from tqdm import tqdm


def bar(title: str, total: int, unit: str) -> "tqdm[Any]":
    """A progress bar that appears on a terminal only."""
    columns, rows = shutil.get_terminal_size()  # tqdm draws nothing on a terminal of no size
    return tqdm(
        desc=title,
        total=total,
        unit=f" {unit}",
        unit_scale=total > 9999,
        file=sys.stdout,
        disable=None,
        leave=False,
        ncols=(columns or 80) - 1,
        nrows=rows or 24,
    )


def notice(message: str) -> None:
    """Tell the user, and keep a copy in the log if that goes elsewhere."""
    tqdm.write(message, file=sys.stdout)
    sys.stdout.flush()
    if not sys.stderr.isatty():
        print(message, file=sys.stderr)


def warn(message: str) -> None:
    """The same, from code that may also serve a command whose output is data."""
    print(f"lexloom: {message}", file=sys.stderr)
