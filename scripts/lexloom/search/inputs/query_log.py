"""A log of queries: lines, a table, JSON lines or a server's requests, with or without counts."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote_plus

from lexloom.files.errors import LexloomError
from lexloom.files.headers import find_header, names_in
from lexloom.files.rows import Row, are_numbered, as_word
from lexloom.files.tables import read_table, separator
from lexloom.files.text import read_lines

MOST_QUERIES = 100_000  # the commonest are kept
_COLUMNS = {
    "query": re.compile(
        r"(top |user |search ?){0,2}(quer(y|ies)|terms?|keywords?|phrases?)( text| string)?"
        r"|q|search|text"
    ),
    "count": re.compile(
        r"((total|unique|number of|nb|event|doc|search|query) )*"
        r"(counts?|searches|freq(uency)?|impressions|volume|events|total|n)"
    ),
}
_COUNT = re.compile(r"\d{1,3}(?:[,.\s'’]\d{3}){1,4}|(\d{1,15})(?:[.,]0+)?")
_COUNTED_LINE = re.compile(r" *(\d{1,15}) +(.+)")  # as `uniq -c` writes it
_REQUEST = re.compile(r"[?&{](?:q|query)=([^&\s}\"]*)")
Entry = tuple[str, int]


def read_log(path: Path) -> dict[str, int]:
    """Each query in lower case, with how often it was typed. The commonest come first."""
    counts = Counter[str]()
    for query, count in _entries(path):
        if any(map(str.isalnum, query)):
            counts[as_word(query).lower()] += count
    if not counts:
        raise LexloomError(f"{path} holds no queries. Write one a line.")
    return dict(sorted(counts.items(), key=lambda x: (-x[1], x[0]))[:MOST_QUERIES])


def _entries(path: Path) -> Iterator[Entry]:
    lines = [line for line in read_lines(path) if line.strip()]
    if lines and all(line.lstrip().startswith('{"') for line in lines[:2]):
        yield from _records(path)
    elif 5 * len(asked := [x[1] for x in map(_REQUEST.search, lines) if x]) > len(lines):
        yield from ((unquote_plus(query), 1) for query in asked)
    elif rows := _table(path):
        yield from rows
    elif all(counted := list(map(_COUNTED_LINE.fullmatch, lines))) and _is_padded(lines):
        yield from ((found[2], int(found[1])) for found in counted if found)
    else:
        headers = [n for n, name in enumerate(names_in(lines[:3], _COLUMNS)) if name == "query"]
        yield from ((line, 1) for line in lines[min(headers, default=-1) + 1 :])


def _is_padded(lines: list[str]) -> bool:
    """Else the numbers are part of the queries, as in "12 volt battery"."""
    return any(line.startswith(" ") for line in lines)


def _records(path: Path) -> Iterator[Entry]:
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            named = dict(zip(names_in([*record], _COLUMNS), record.values(), strict=True))
            yield str(named["query"] or ""), int(named.get("count", 1))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError):
            raise LexloomError(
                f'{path}, line {number}: expected a record such as {{"query": "sofa", "count": 3}}.'
            ) from None


def _table(path: Path) -> list[Entry]:
    """Nothing, unless a header names the queries, or every row is a query and its count."""
    _, header, names, rows = find_header(read_table(path, comments=False), _COLUMNS, ["query"])
    if header and len(header.cells) > 1:
        counts = names.index("count") if "count" in names else None
        return [_entry(path, row, names.index("query"), counts) for row in rows]
    for query, count in ((0, 1), (1, 0)):
        body = [row for row in rows if len(row.cells) == 2 and _COUNT.fullmatch(row.cells[count])]
        if 2 * len(body) > len(rows):
            is_index = not count and are_numbered(body) and body[0].cells[0] in "01"
            rest = rows[rows.index(body[0]) :]  # what stands above is a title or a header
            return [_entry(path, row, query, None if is_index else count) for row in rest]
    if separator(path) == "\t" and 2 * sum(len(row.cells) > 1 for row in rows) > len(rows):
        raise LexloomError(f"{path}: cannot tell which column holds the queries. Name it 'query'.")
    return []


def _entry(path: Path, row: Row, query: int, count: int | None) -> Entry:
    cell = "1" if count is None else row.cell(count) or "1"
    if not (found := _COUNT.fullmatch(cell)):
        raise LexloomError(f"{path}, line {row.line}: the count {cell!r:.40} is no whole number.")
    return row.cell(query), int(found[1] or re.sub(r"\D", "", cell))
