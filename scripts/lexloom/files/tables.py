"""Tables as people and spreadsheets save and open them, with tabs, semicolons or commas."""

import csv
import io
import math
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from lexloom.files.errors import LexloomError
from lexloom.files.text import LONGEST_LINE, Source, is_binary, plain_letters, read_lines

ROWS_ABOVE_HEADER = 10
_SAMPLE_LINES = 1000
_QUOTED = re.compile(r'(?<![^\t;,\n]) *"(?:[^"]++|"")*+"(?= *(?:[\t;,\n]|$))')
_Line = tuple[int, str]


class Row(NamedTuple):
    line: int
    cells: list[str]  # up to the last that is filled

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def words(self) -> list[str]:
        """The filled cells, spelt as the corpus reader would."""
        return [" ".join(plain_letters(cell).split()) for cell in self.cells if cell]


def read_rows(path: Source, *, comments: bool = True) -> Iterator[Row]:
    """The rows that are not empty, with their cells stripped. All cells stay text."""
    if is_binary(path):
        raise LexloomError(f"{path} is not a text file. Save it as text, CSV or TSV.")
    rest = enumerate(read_lines(path), 1)
    sample = list(islice(rest, _SAMPLE_LINES))
    if sample and re.fullmatch(r'"?sep=."?[\t;,]*', sample[0][1]):  # Excel's hint
        del sample[0]
    delimiter = _delimiter([text for _, text in sample if not (comments and _is_comment(text))])
    lines, waiting = chain(sample, rest), deque[_Line]()

    def following() -> _Line | None:
        return waiting.popleft() if waiting else next(lines, None)

    while line := following():
        number, text = line
        if comments and _is_comment(text):
            continue
        cells, more, size = _split(text, delimiter), [], 0
        while cells is None and size < LONGEST_LINE and (further := following()):
            more.append(further)
            size += len(further[1]) + 1
            if delimiter == "\t" and "\t" in further[1].partition('"')[0]:
                break  # the next row of a table that quotes nothing
            if '"' in further[1]:
                cells = _split("\n".join([text, *(x for _, x in more)]), delimiter)
        if not cells:  # the quote was part of the text
            waiting.extendleft(reversed(more))
            cells = text.split(delimiter)
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells)


def with_rows(path: Path, rows: Iterable[Sequence[object]]) -> str:
    """The file's text as it is, with more rows in its own separator."""
    lines = list(read_lines(path))
    delimiter = _delimiter([x for x in lines[:_SAMPLE_LINES] if not _is_comment(x)])
    return "".join(f"{line}\n" for line in lines) + as_tsv(rows, delimiter)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _delimiter(lines: Sequence[str]) -> str:
    """The mark on most rows. One that few have is part of a word: "1,2-dichloroethane"."""
    rows = [row for row in _QUOTED.sub("x", "\n".join(lines)).split("\n") if row.strip()]
    counts = {mark: sum(mark in row for row in rows) for mark in "\t;,"}
    if 2 * counts["\t"] > len(rows):
        return "\t"
    if 2 * counts[";"] > len(rows):  # then commas may be decimal ones
        counts[","] = sum("," in re.sub(r"(?<=;)\s*-?\d+,\d+\s*(?=;|$)", "", row) for row in rows)
    mark = max(counts, key=counts.__getitem__)
    return mark if 2 * counts[mark] > len(rows) else "\t"


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    quoted = rf' *"(?P<quoted>(?:[^"]++|"")*+)(?:" *(?={delimiter}|\Z)|(?P<open>\Z))'
    return re.compile(rf"{quoted}|(?P<bare>[^{delimiter}]*)")


def _split(text: str, delimiter: str) -> list[str] | None:
    """None while a quote is open; no cells if a line break falls outside quotes."""
    if '"' not in text:
        return text.split(delimiter)
    cells, place = [], 0
    while place <= len(text) and (cell := _cell_pattern(delimiter).match(text, place)):
        if cell["open"] is not None:
            return None
        if "\n" in (cell["bare"] or ""):
            return []
        cells.append(cell["bare"] if cell["quoted"] is None else cell["quoted"].replace('""', '"'))
        place = cell.end() + 1
    return cells


def column_name(cell: str) -> str:
    return re.sub(r"[\W_]+", " ", cell.lower()).strip()


def read_named(
    path: Source,
    columns: Mapping[str, Sequence[str]],
    optional: Sequence[str] = (),
    *,
    needs_header: bool = False,
) -> list[tuple[int, dict[str, str]]]:
    """Each row's line and its cells by column. `columns` gives each one's other names.

    The header may stand below a title. A table without one must have just these columns, in order.
    """
    rows = list(read_rows(path))
    needed = [name for name in columns if name not in optional]
    spellings = {column_name(x): name for name, others in columns.items() for x in (name, *others)}
    for place, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        named = [spellings.get(column_name(cell)) for cell in row.cells]
        if set(needed) <= set(named):
            rows = rows[place + 1 :]
            break
    else:
        if needs_header:
            raise LexloomError(f"{path}, line 1: expected a header with {', '.join(needed)}.")
        named = [*columns]
        for row in rows:
            if not len(needed) <= len(row.cells) <= len(named):
                raise LexloomError(
                    f"{path}, line {row.line}: expected the columns {', '.join(columns)}, under "
                    "a header with those names or else in that order."
                )
    if not rows:
        raise LexloomError(f"{path} holds no rows.")
    places = {name: named.index(name) for name in columns if name in named}
    blank = dict.fromkeys(columns, "")
    return [(row.line, blank | {x: row.cell(n) for x, n in places.items()}) for row in rows]


def as_number(cell: str) -> float | None:
    """A finite number, with a decimal point or comma."""
    try:
        value = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def as_tsv(rows: Iterable[Sequence[object]], delimiter: str = "\t") -> str:
    """Text cells that a spreadsheet would run as formulas get a leading apostrophe."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(
        map(_defuse, row) for row in rows
    )
    return out.getvalue()


def _defuse(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell
