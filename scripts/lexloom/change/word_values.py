"""Files of a word and a number a line: gold standards and predictions."""

import math
import re
from pathlib import Path

from lexloom.files.errors import LexloomError
from lexloom.files.text import plain_letters, read_lines

# The number is matched from the end, so that a word may hold any mark and a number a comma.
_ROW = re.compile(
    r"""\s*(?P<quote>"?)(?P<word>\S.*?)(?P=quote)\s*[\t;, ]\s*"?
    (?P<value>[-−+]?(?:\d+[.,]?\d*|\.\d+)(?:e[-+]?\d+)?|nan|na|n/a|none)\s*"?[\s;,]*""",
    re.IGNORECASE | re.VERBOSE,
)


def read_values(path: Path) -> dict[str, float]:
    """By word. Titles and a header are passed over; `nan` or `NA` is a word without a value."""
    values: dict[str, float] = {}
    has_header = False
    for number, line in enumerate(map(plain_letters, read_lines(path)), 1):
        row = _ROW.fullmatch(line)
        if not line.strip(" \t;,") or line.startswith("# ") or (not row and line.startswith("#")):
            continue
        if not (row or values or has_header or re.search(r"[\t;,]\s*[-\d.]", line)):
            has_header = bool(re.search(r"\w\W*[\t;,]\W*\w", line))  # a title has one cell
            continue
        if not row or re.search("[\t;]", row["word"].strip()):
            raise LexloomError(f"{path}, line {number}: expected a word, a tab and a number.")
        if (word := " ".join(row["word"].split())) in values:
            raise LexloomError(f"{path}, line {number}: '{word}' has a value already.")
        value = row["value"].replace(",", ".").replace("−", "-")
        values[word] = math.nan if value[0] in "nN" else float(value)
    if not (found := {word: value for word, value in values.items() if math.isfinite(value)}):
        raise LexloomError(f"{path} holds no line of a word, a tab and a number.")
    return found


def read_binary(path: Path) -> dict[str, float]:
    values = read_values(path)
    if other := [word for word, value in values.items() if value not in (0, 1)]:
        raise LexloomError(f"{path} should give 0 or 1, but has {values[other[0]]} for {other[0]}.")
    return values
