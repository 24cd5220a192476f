"""Tables as people and spreadsheets save and open them, with tabs, semicolons or commas."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Final

from lexloom.files import artifacts, cells, saving
from lexloom.files.errors import LexloomError
from lexloom.files.headers import find_header
from lexloom.files.rows import Row, without_total
from lexloom.files.text import Held, Source, encoding_of, read_lines

_NO_ROW = re.compile(r'"?sep=."?[\t;,]*|```\w*')  # Excel's hint; the fence of a paste from Markdown
_NEGATIVE_FIGURE = re.compile(r"-\d+\.\d+")


def read_rows(path: Source, *, comments: bool = True, mark: str | None = None) -> Iterator[Row]:
    """The rows that are not empty, with their cells stripped. All cells stay text."""
    if not (encoding := encoding_of(path)):
        raise LexloomError(f"{path} is not a text file. Save it as text, CSV or TSV.")
    if not (encoding.startswith("utf") or isinstance(path, Held)):  # a corpus has its own account
        _warn_of_encoding(str(path), encoding)
    mark = mark or separator(path, comments=comments)
    for number, found in cells.split(path, _lines(path), mark, comments):
        stripped = [cell.strip() for cell in found]
        while stripped and not stripped[-1]:
            stripped.pop()
        if stripped:
            yield Row(number, stripped)


@cache
def _warn_of_encoding(name: str, encoding: str) -> None:
    advice = 'If its letters come out wrong, save it as UTF-8 ("CSV UTF-8" in Excel).'
    print(f"lexloom: {name}: took its encoding for {encoding}. {advice}", file=sys.stderr)


def read_table(path: Source, *, comments: bool = True) -> list[Row]:
    return without_total(list(read_rows(path, comments=comments)))


def _lines(path: Source) -> Iterator[str]:
    return ("" if _NO_ROW.fullmatch(line) else line for line in read_lines(path))


def separator(path: Source, *, comments: bool = True) -> str:
    sample = islice(_lines(path), cells.SAMPLE_LINES)
    lines = [line for line in sample if not (comments and cells.is_comment(line))]
    return cells.separator(lines, bool(re.search(r"\.csv(\.\w+)?$", str(path), re.IGNORECASE)))


def with_rows(path: Path, rows: Iterable[Sequence[object]]) -> str:
    """The file's text as it is, with more rows in its own separator."""
    return "".join(f"{line}\n" for line in read_lines(path)) + as_tsv(rows, separator(path))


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
    needed = [name for name in columns if name not in optional]
    _, header, named, rows = find_header(read_table(path), columns, needed)
    if not header:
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


def write_tsv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    artifacts.write_text(path, as_tsv(rows))


def as_tsv(rows: Iterable[Sequence[object]], delimiter: str = "\t") -> str:
    out = io.StringIO()
    quoting: Final = csv.QUOTE_ALL if delimiter == " " else csv.QUOTE_MINIMAL
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n", quoting=quoting)
    writer.writerows(map(_as_cell, row) for row in rows)
    return out.getvalue()


def _as_cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe. A figure is no text."""
    is_text = isinstance(value, str) and not _NEGATIVE_FIGURE.fullmatch(value)
    return saving.escaped(str(value), saving.FORMULA_SIGNS) if is_text else value
