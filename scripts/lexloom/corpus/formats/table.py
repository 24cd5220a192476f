"""CSV and TSV. Without a header, columns are named by their number, from 1."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from lexloom.corpus.formats import plain, records
from lexloom.corpus.passages import Passage, Task
from lexloom.files.errors import LexloomError
from lexloom.files.tables import ROWS_ABOVE_HEADER, Row, as_number, column_name, read_rows
from lexloom.files.text import Source, read_lines


def read(path: Source, task: Task) -> Iterator[Passage]:
    rest = read_rows(path, comments=False)
    if not (sample := list(islice(rest, records.SAMPLE))):
        return
    names, first = _header(sample, task)
    if not names and _is_prose(path):
        yield from plain.read_unwrapped(path, task)
        return
    if above := first - bool(names):
        task.skipped["rows above a header"] += above
    sample = sample[first:]
    width = Counter(len(row.cells) for row in sample).most_common(1)[0][0] if sample else 1
    names = [name or str(n) for n, name in enumerate(names or [""] * width, 1)]

    def as_record(row: Row) -> tuple[int, records.Record]:
        if len(row.cells) > len(names):
            raise LexloomError(
                f"{path}, line {row.line}: {len(row.cells)} cells in a table of {len(names)} "
                "columns. Put quotes around a text that holds the separator, and close each quote."
            )
        return row.line, {name: row.cell(n) for n, name in enumerate(names)}

    field = records.text_field(path, names, [as_record(row)[1] for row in sample], task)
    yield from records.passages(path, map(as_record, chain(sample, rest)), field, task)


def _header(rows: Sequence[Row], task: Task) -> tuple[list[str], int]:
    """The header's cells, if there is one, and the place of the first row of data."""
    known = {*records.TEXT_NAMES, *([column_name(task.column)] if task.column else [])}
    for place, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        if _could_be_header(row) and known & set(map(column_name, row.cells)):
            return row.cells, place + 1
    # A title fills one cell of a wider table.
    place = next((n for n, row in enumerate(rows[:ROWS_ABOVE_HEADER]) if len(row.cells) > 1), 0)
    if not _could_be_header(rows[place]):
        return [], place
    task.skipped[f"rows taken for a header ({', '.join(rows[place].cells)})"] += 1
    return rows[place].cells, place + 1


def _is_prose(path: Source) -> bool:
    """Lines of text, whose commas are their own: a space follows each."""
    sample = "\n".join(islice(read_lines(path), records.SAMPLE))
    return not re.search(r'\t|[,;](?!\s|\d{3}\b)|^\s*(?:"|\d+\s*[,;])', sample, re.MULTILINE)


def _could_be_header(row: Row) -> bool:
    return not any(
        as_number(cell) is not None or cell.count(" ") > 2 or re.search(r"[.!?]$", cell)
        for cell in row.cells
    )
