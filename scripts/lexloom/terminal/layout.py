"""Laying text out for a terminal."""

import json
import re
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from wcwidth import clip, ljust, rjust, width, wrap


def printable(text: str) -> str:
    """Of the same length, without the characters that a terminal would obey."""
    controls = r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
    return re.sub(controls, lambda found: " " if found[0].isspace() else "�", text)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Columns of text: the first to the left, the others to the right."""
    cells = [list(map(printable, row)) for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join([ljust(row[0], widths[0]), *map(rjust, row[1:], widths[1:])]) for row in cells
    )
    return "\n".join(line.rstrip() for line in lines)


def wrapped(text: str, columns: int, first: str = "", rest: str = "") -> list[str]:
    """`first` and `rest` are indents. Lines break at spaces, so no bracket leaves its word."""
    return wrap(
        printable(text), columns, initial_indent=first, subsequent_indent=rest, line_break="ascii"
    )


def concordance_line(text: str, start: int, end: int, widest: int = 0) -> str:
    """Lines that are given the width of their `widest` word start it in one column."""
    left, word, right = map(printable, (text[:start], text[start:end], text[end:]))
    side = max((shutil.get_terminal_size((100, 24)).columns - (widest or width(word)) - 6) // 2, 20)
    if width(left) > side:
        left = "…" + clip(left, width(left) - side + 1, width(left))
    if width(right) > side:
        right = clip(right, 0, side - 1) + "…"
    return f"  {rjust(left, side)}[{word}]{right}"


def filled_columns(rows: Sequence[dict[str, str]], *hidden: str) -> str:
    columns = [name for name in rows[0] if name not in hidden and any(row[name] for row in rows)]
    return aligned([columns, *([row[name] for name in columns] for row in rows)])


def print_json(answer: object, *, on_one_line: bool = False) -> None:
    print(json.dumps(answer, ensure_ascii=False, indent=None if on_one_line else 1))


def print_ending(branch: Path, files: str, *commands: Sequence[str]) -> None:
    """Where a run's results are, and what to type next."""
    results = branch.parent
    where = [] if results == Path("results") else ["--results", str(results)]
    print(f"\nReport:  {results / 'report.html'}\nResults: {branch}/<method>/{files}")
    print(f"Scores:  {branch / 'scores.tsv'}\n\nNext:")
    for command in commands:
        print(
            f"  lexloom {shlex.join([*command, *where * (command[0] != 'substitute')])}", flush=True
        )
