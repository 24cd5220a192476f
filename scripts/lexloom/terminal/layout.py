"""Laying text out for a terminal."""

import json
import re
import shlex
import shutil
from collections.abc import Container, Sequence
from pathlib import Path

from wcwidth import clip, ljust, rjust, width, wrap


def printable(text: str) -> str:
    """Of the same length, without the characters that a terminal would obey."""
    controls = r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
    return re.sub(controls, lambda found: " " if found[0].isspace() else "�", text)


def columns(rows: Sequence[Sequence[str]], right: Container[int] = ()) -> list[str]:
    """A table's lines, without empty columns. Those numbered in `right` are set to the right."""
    cells = [list(map(printable, row)) for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    filled = [(n, size, rjust if n in right else ljust) for n, size in enumerate(widths) if size]
    return ["  ".join(pad(row[n], size) for n, size, pad in filled).rstrip() for row in cells]


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """A table of figures: the first column to the left, the others to the right."""
    return "\n".join(columns(rows, right=range(1, len(rows[0]))))


def wrapped(text: str, room: int, first: str = "", rest: str = "") -> list[str]:
    """`first` and `rest` are indents. Lines break at spaces, so no bracket leaves its word."""
    return wrap(
        printable(text), room, initial_indent=first, subsequent_indent=rest, line_break="ascii"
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
    names = [name for name in rows[0] if name not in hidden and any(row[name] for row in rows)]
    return aligned([names, *([row[name] for name in names] for row in rows)])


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
