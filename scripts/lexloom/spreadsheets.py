"""TSV that a spreadsheet opens as text."""

import csv
import io
from collections.abc import Iterable, Sequence


def as_tsv(rows: Iterable[Sequence[object]]) -> str:
    """Text cells that a spreadsheet would run as formulas get a leading apostrophe."""
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(
        map(_defuse, row) for row in rows
    )
    return out.getvalue()


def _defuse(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell
