"""What tables, Parquet and JSON Lines share: records with a text among other fields."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from lexloom.corpus.formats import plain
from lexloom.corpus.passages import Passage, Task
from lexloom.files.errors import LexloomError, did_you_mean
from lexloom.files.tables import column_name
from lexloom.files.text import Source

TEXT_NAMES = ("text", "sentence", "body", "content", "paragraph", "full text")
SAMPLE = 200
Record = Mapping[str, Any]
_PROSE_WORDS = 3  # a cell on average
_SOURCE_NAMES, _DATE_NAMES = ("url", "title", "id"), ("date", "year")
LABEL_NAMES = (*_SOURCE_NAMES, *_DATE_NAMES)


def text_field(path: Source, names: Sequence[str], sample: Sequence[Record], task: Task) -> str:
    """The field that is named, or has a usual name, or is the only one with prose."""
    spelt = {column_name(name): name for name in reversed(names)}
    if task.column:
        if column_name(task.column) not in spelt:
            hint = did_you_mean(task.column, names)
            raise LexloomError(f"{path} has no column '{task.column}' (reading.column). {hint}")
        return spelt[column_name(task.column)]
    usual = [spelt[name] for name in TEXT_NAMES if name in spelt]
    if "text" in spelt or len(usual) == 1:
        return usual[0]
    words = {name: sum(_words(record.get(name)) for record in sample) for name in names}
    most = max(words.values(), default=0)
    prose = [name for name in names if words[name] * 3 > most]
    if len(prose) == 1 and (len(names) == 1 or most >= _PROSE_WORDS * len(sample)):
        if len(names) > 1:
            task.skipped[f"columns beside '{prose[0]}', which was taken for the text"] += (
                len(names) - 1
            )
        return prose[0]
    raise LexloomError(
        f"{path}, line 1: cannot tell which column holds the text. Set reading.column to one of: "
        f"{', '.join(names)}. If the file is no table, set reading.format to lines."
    )


def _words(value: Any) -> int:
    return len(re.findall(r"[^\W\d]\S*", value)) if isinstance(value, str) else 0


def passages(
    path: Source, records: Iterable[tuple[int, Record]], field: str, task: Task
) -> Iterator[Passage]:
    for number, record in records:
        value = record.get(field, 0)
        parts = value if isinstance(value, list) else [] if _is_missing(value) else [value]
        if not all(isinstance(part, str) for part in parts):
            raise LexloomError(f"{path}, line {number}: expected a text in '{field}'.")
        text = _whole("\n".join(parts))
        if not text.strip():
            task.skipped["rows without text"] += 1
        document, lines = _whole(_label(record, field, path)), text.splitlines()
        paragraphs = plain.unwrap(lines) if len(parts) == 1 and plain.is_wrapped(lines) else lines
        yield from (Passage(document, paragraph) for paragraph in paragraphs)


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _whole(text: str) -> str:
    """JSON can spell half of a character."""
    return unicodedata.normalize("NFC", text).encode(errors="replace").decode()


def _label(record: Record, field: str, path: Source) -> str:
    facts = {name.lower(): value for name, value in record.items() if name != field}
    source = next(filter(None, map(facts.get, _SOURCE_NAMES)), path)
    date = next(filter(None, map(facts.get, _DATE_NAMES)), None)
    return f"{source} ({date})" if date else str(source)
