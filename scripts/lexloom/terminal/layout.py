"""Laying text out for a terminal."""

import shutil
from collections.abc import Sequence


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Columns of text: the first to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )
    return "\n".join(line.rstrip() for line in lines)


def concordance_line(text: str, start: int, end: int) -> str:
    side = max((shutil.get_terminal_size((100, 24)).columns - (end - start) - 6) // 2, 20)
    left = text[:start] if start <= side else "…" + text[start - side + 1 : start]
    right = text[end:] if len(text) - end <= side else text[end : end + side - 1] + "…"
    return f"  {left:>{side}}[{text[start:end]}]{right}"
