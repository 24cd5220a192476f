"""What a stage shows while it works. Stdout is the user's terminal; stderr is the log."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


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
    tell(textwrap.indent(message, "    "))
    if not sys.stderr.isatty():
        print(message, file=sys.stderr)


def tell(message: str) -> None:
    """Over any job's bar. A run goes on when nobody listens, as under `| head`."""
    try:
        tqdm.write("\r\033[K" * sys.stdout.isatty() + message, file=sys.stdout)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def warn(message: str) -> None:
    """The same, from code that may also serve a command whose output is data."""
    print(f"lexloom: {message}", file=sys.stderr)


def in_batches(title: str, items: Sequence[Item], size: int, unit: str) -> Iterator[Sequence[Item]]:
    with bar(title, len(items), unit) as progress:
        for first in range(0, len(items), size):
            yield (batch := items[first : first + size])
            progress.update(len(batch))
