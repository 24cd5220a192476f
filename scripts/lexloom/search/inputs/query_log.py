"""A log of queries: lines, a table, JSON or a server's requests, with or without counts."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from urllib.parse import unquote_plus

from lexloom.corpus.formats.tabular import json_lines, whole_records
from lexloom.corpus.passages import Task
from lexloom.files.errors import LexloomError
from lexloom.files.headers import find_header, names_in
from lexloom.files.rows import Row, are_numbered, as_count, as_word
from lexloom.files.tables import read_table
from lexloom.files.text import read_lines
from lexloom.terminal.progress import warn

MOST_QUERIES = 100_000  # the commonest are kept
_SAMPLE = 1000  # lines
_COLUMNS = {
    "query": re.compile(
        r"(top |user |search ?){0,2}(quer(y|ies)|terms?|keywords?|phrases?|text|string)"
        r"( text| string)?|q|search|label"
    ),
    "count": re.compile(
        r"((total|unique|number of|nb|event|doc|search|query) ){0,3}"
        r"(counts?|searches|freq(uency)?|impressions|volume|events|total|n)"
    ),
}
_COUNTED_LINE = re.compile(r" *(\d{1,15}) +(.+)")  # as `uniq -c` writes it
_SERVER_LINE = re.compile(r" HTTP/\d|params=\{")
_PARAMETER = re.compile(r"[?&{](?:q|query|search)=(?:\{![^}]{0,200}\})?([^&\s}\"]*)")
_SYNTAX = re.compile(r"^\{![^}]*\}|\b\w{1,40}:(?=\S)")  # Solr's parser, and a field's name
# In a typed query, a space follows a comma, and then no number ends the line.
_CELLS = re.compile(r"\t|;|(?<!\d),(?! )|,(?! |\d{3}\b)|, \d[\d.E+]*$")
Entry = tuple[str, int]


def read_log(path: Path) -> dict[str, int]:
    """Each query in lower case, with how often it was typed. The commonest come first."""
    counts = Counter[str]()
    for query, count in _entries(path):
        if any(map(str.isalnum, query)) and query != "(not set)":
            counts[as_word(query).lower()] += count
    if not counts:
        raise LexloomError(f"{path} holds no queries. Write one a line.")
    return dict(sorted(counts.items(), key=lambda x: (-x[1], x[0]))[:MOST_QUERIES])


def _entries(path: Path) -> Iterator[Entry]:
    sample = list(islice(_filled_lines(path), _SAMPLE))
    if re.match(r'\s*[\[{][\s{]*"', "".join(sample[:3])):
        yield from _records(path)
    elif any(map(_SERVER_LINE.search, sample)):
        asked = filter(None, map(_PARAMETER.search, _filled_lines(path)))
        yield from ((_SYNTAX.sub("", unquote_plus(found[1])), 1) for found in asked)
    elif 2 * sum(bool(_CELLS.search(line)) for line in sample) > len(sample):
        yield from _table(path)
    # Without the padding, the numbers are part of the queries, as in "12 volt battery".
    elif all(map(_COUNTED_LINE.fullmatch, sample)) and any(line[0] == " " for line in sample):
        counted = filter(None, map(_COUNTED_LINE.fullmatch, _filled_lines(path)))
        yield from ((found[2], int(found[1])) for found in counted)
    else:
        has_header = names_in(sample[:1], _COLUMNS) == ["query"]
        yield from ((line, 1) for line in islice(_filled_lines(path), has_header, None))


def _filled_lines(path: Path) -> Iterator[str]:
    return filter(str.strip, read_lines(path))


def _records(path: Path) -> Iterator[Entry]:
    records = map(whole_records.unwrapped, json_lines.records_in(path, Task()))
    for number, record in enumerate(filter(None, records), 1):
        named = dict(zip(names_in([*record], _COLUMNS), record.values(), strict=True))
        query, count = named.get("query", number), as_count(str(named.get("count") or 1))
        if not isinstance(query, str | None) or count is None:
            example = '{"query": "sofa", "count": 3}'
            raise LexloomError(f"{path}, record {number}: expected one such as {example}.")
        yield query or "", count


def _table(path: Path) -> Iterator[Entry]:
    """Under a header that names the queries, or else of queries and counts alone."""
    _, header, names, rows = find_header(read_table(path, comments=False), _COLUMNS, ["query"])
    query, count = (names.index(x) if x in names else None for x in _COLUMNS)
    if not header:
        rows, query, count = _without_header(path, rows)
    for before, row in pairwise([*rows[:1], *rows]):
        if row.line > before.line + 1 and count and not any(map(_is_count, row.cells)):
            return  # another table's heading: Google Analytics ends with one of days
        if (number := as_count(cell := (count is not None and row.cell(count)) or "1")) is None:
            raise LexloomError(f"{path}, line {row.line}: the count {cell!r:.40} is no number.")
        yield row.cell(query or 0), number


def _is_count(cell: str) -> bool:
    return as_count(cell) is not None


def _without_header(path: Path, rows: list[Row]) -> tuple[list[Row], int, int | None]:
    """The rows, and the columns of the query and of its count."""
    for query, count in ((0, 1), (1, 0)):
        body = [row for row in rows if len(row.cells) == 2 and _is_count(row.cells[count])]
        if 2 * len(body) > len(rows):
            if above := rows.index(body[0]):
                warn(f"{path}: took what stands above line {body[0].line} for a heading.")
            is_index = not count and are_numbered(body) and body[0].cells[0] in ("0", "1")
            return rows[above:], query, None if is_index else count
    raise LexloomError(f"{path}: cannot tell which column holds the queries. Name it 'query'.")
