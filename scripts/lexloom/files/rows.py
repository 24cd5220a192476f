"""A table's row, and what its cells hold."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from lexloom.files.text import plain_letters

NO_VALUE = ("", "na", "nan", "n/a", "none")  # in a column of numbers


class Row(NamedTuple):
    line: int
    cells: list[str]  # up to the last that is filled

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def words(self) -> list[str]:
        """The filled cells, spelt as the corpus reader would."""
        return list(filter(None, map(as_word, self.cells)))


def as_word(cell: str) -> str:
    return " ".join(plain_letters(cell).split())


def as_number(cell: str) -> float | None:
    """A finite number, with a decimal point or comma."""
    try:
        value = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def as_count(cell: str) -> int | None:
    """A whole number, with any mark between its thousands, or as a spreadsheet rounds it."""
    if re.fullmatch(r"\d{1,3}(?:[,.\s'’]\d{3}){1,4}", cell):
        return int(re.sub(r"\D", "", cell))
    value = as_number(cell)
    return int(value) if value is not None and value.is_integer() and 0 <= value < 1e15 else None


def holds_numbers(rows: Sequence[Row], column: int) -> bool:
    """Whether most of a column's values are numbers."""
    filled = [cell for row in rows[:200] if (cell := row.cell(column)).lower() not in NO_VALUE]
    return 2 * sum(as_number(cell) is not None for cell in filled) > len(filled)


def are_numbered(rows: Sequence[Row]) -> bool:
    """Whether each row opens with a number of its own, as pandas and R write them."""
    numbers = {row.cells[0] for row in rows if row.cells[0].isdecimal()}
    return len(numbers) == len(rows) and any(len(row.cells) > 1 for row in rows)


def without_total(rows: list[Row]) -> list[Row]:
    """A spreadsheet's last row may add up the others. The word "total" does not."""
    if rows and re.fullmatch(r"(grand )?(totals?|sum):?", rows[-1].cells[0], re.IGNORECASE):
        for column, total in enumerate(map(as_number, rows[-1].cells[:20])):
            parts = [x for row in rows[:-1] if total and (x := as_number(row.cell(column)))]
            if total and len(parts) > 1 and math.isclose(sum(parts), total, rel_tol=1e-4):
                return rows[:-1]
    return rows
