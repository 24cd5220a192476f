"""JSON: a record or a text a line, or one document with lists of them."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import Any

import ijson

from lexloom.corpus.formats.tabular import records, whole_records
from lexloom.corpus.passages import Passage, Task
from lexloom.files import text as text_files
from lexloom.files.errors import LexloomError
from lexloom.files.headers import column_name
from lexloom.files.text import Source, open_text, read_lines

DEEPEST = 500
_ENDINGS = ("json", "jsonl", "ndjson")
_BARE = "string"  # the field of a text that stands alone
_decode = json.JSONDecoder(strict=False).decode  # a text may hold a bare tab
_START = re.compile(r'\[?\s*\{\s*"|\[\s*"(?:[^"\\]|\\.)*+"\s*[,\]]')
_STRING = re.compile(r'"(?:[^"\\]|\\["\\/bfnrtu])*+("|\\?$)')
# Python writes these for a field without a value. Only a closing quote follows a letter.
_NO_NUMBER = re.compile(r'(?<=\w"): ?(?:NaN|-?Infinity)')


def recognises(lines: list[str], ending: str, task: Task) -> bool:
    filled, is_named = list(filter(None, map(str.strip, lines))), ending in _ENDINGS
    if (is_named and any(x[0] in "[{" for x in filled[:3])) or _START.match(" ".join(filled[:3])):
        return True
    # A string a line. A few lines of a dialogue look the same, and so does a quoted column.
    strings = (x and (x[1] == '"' or len(x[0]) > 4900) for x in map(_STRING.fullmatch, filled))
    is_likely = is_named or len(filled) > 19 or any("\\" in line for line in filled)
    return bool(filled) and is_likely and ending not in ("csv", "tsv") and all(strings)


def records_in(path: Source, task: Task) -> Iterator[records.Record]:
    return _document(path) if _is_document(path, task) else _lines(path)


def read(path: Source, task: Task) -> Iterator[Passage]:
    rest = records_in(path, task)
    if task.column or not task.whole:  # a text must be chosen, so each needs a name
        rest = map(_with_inner_texts, rest)
    if task.whole:
        rest = map(whole_records.unwrapped, rest)
    if sample := list(islice(rest, records.SAMPLE)):
        names = list(dict.fromkeys(chain(*sample)))
        field = records.text_field(path, names, sample, task) if names else _BARE
        yield from records.passages(path, chain(sample, rest), field, task)


def _as_record(value: Any, name: str = _BARE) -> records.Record:
    """A row that is a list has numbered columns."""
    if isinstance(value, list):
        return {str(number): cell for number, cell in enumerate(value, 1)}
    if not isinstance(value, dict):
        return {name: value} if isinstance(value, str) else {}
    return value


def _with_inner_texts(record: records.Record) -> records.Record:
    inner = ((key, x) for key, x in record.items() if isinstance(x, dict) and "text" in x)
    return {**record, **{f"{key}.text": x["text"] for key, x in inner}}


def _lines(path: Source) -> Iterator[records.Record]:
    for number, line in enumerate(read_lines(path), 1):
        try:
            value = _decode(line) if line.strip() else []
        except (RecursionError, ValueError) as error:
            fault = error if isinstance(error, ValueError) else "it is nested too deeply"
            raise LexloomError(f"{path}, line {number}: expected a JSON object: {fault}.") from None
        is_batch = isinstance(value, list) and all(isinstance(x, dict) for x in value)
        yield from value if is_batch else [_as_record(value)]


def _is_document(path: Source, task: Task) -> bool:
    """Its first value runs past the first line, or is the only one and no record itself."""
    with open_text(path) as file:
        lines = filter(str.strip, iter(lambda: file.readline(text_files.LONGEST_LINE), ""))
        first, is_alone = next(lines, "").rstrip(), next(lines, None) is None
    if not first.lstrip().startswith(("[", "{")):
        return False
    if len(first) > text_files.LONGEST_LINE * 0.99 or (is_alone and first.lstrip()[0] == "["):
        return True
    try:
        value = _decode(first)
    except json.JSONDecodeError as error:
        return error.pos == len(first)
    except (RecursionError, ValueError):
        return False
    if not is_alone:
        return False
    names = [column_name(task.column)] if task.column else records.TEXT_NAMES
    fields = {column_name(name) for name, x in value.items() if not _holds_records(x)}
    return fields.isdisjoint(names) and any(map(_holds_records, value.values()))


def _holds_records(value: Any) -> bool:
    items = value if isinstance(value, list) else []
    return isinstance(value, dict) or any(isinstance(x, dict | list) for x in items)


def _document(path: Source) -> Iterator[records.Record]:
    """The items of the outermost lists, and the plain fields of the objects around them."""
    around: list[tuple[str, dict[str, Any]]] = []  # each open object's key, and its fields
    key = _BARE
    events = _events(path)
    for event, value, depth in events:
        if event == "map_key":
            key = value
        elif event == "start_map":
            around.append((key, {}))
        elif event == "start_array":
            yield from (_as_record(x, key if around else _BARE) for x in _items(events, depth))
        elif event == "end_map":
            _, fields = around.pop()
            if any(isinstance(x, str) for x in fields.values()):
                yield fields
        elif around and not key.isdecimal():
            around[-1][1][key] = value
        elif isinstance(value, str):  # pandas saves a column as {"0": ..., "1": ...}
            yield {around[-1][0] if around else _BARE: value}


def _items(events: Iterator[tuple[str, Any, int]], list_depth: int) -> Iterator[Any]:
    """Up to the end of the list that is open."""
    item = ijson.ObjectBuilder()
    for event, value, depth in takewhile(lambda x: x[2] >= list_depth, events):
        item.event(event, value)
        if depth == list_depth:
            yield item.value
            item = ijson.ObjectBuilder()


def _up_to_comma(file: io.TextIOWrapper) -> str:
    """So that a piece of the file does not end within a NaN."""
    rest = ""
    while len(rest) < 100 and not rest.endswith(",") and (letter := file.read(1)):
        rest += letter
    return rest


def _events(path: Source) -> Iterator[tuple[str, Any, int]]:
    """ijson's events and values, each with the number of lists and objects open after it."""
    events, depth, waiting = ijson.sendable_list(), 0, 0
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    with open_text(path) as file:  # not by lines: a document of any size may stand on one
        try:
            # The parser starts a long text afresh with each piece, so the pieces grow.
            while piece := file.read(max(65_536, waiting // 2)):
                piece += _up_to_comma(file)
                parser.send(_NO_NUMBER.sub(":null", piece).encode())
                waiting = 0 if events else waiting + len(piece)
                if waiting > text_files.LONGEST_LINE:
                    raise LexloomError(
                        f"{path} has a text longer than the limit of "
                        f"{text_files.LONGEST_LINE:,} characters. Break it into several."
                    )
                for event, value in events:
                    depth += event.startswith("start") - event.startswith("end")
                    if depth > DEEPEST:
                        raise LexloomError(f"{path} is nested deeper than {DEEPEST} levels.")
                    yield event, value, depth
                events.clear()
            parser.close()  # it can add only a bare number, which is no text
        except SystemError as error:  # how ijson fails past Python's limit of 4,300 digits
            raise LexloomError(f"{path} holds a number that is too long.") from error
        except (ijson.JSONError, ValueError, ArithmeticError) as error:
            said = "".join(
                x.decode(errors="replace") if type(x) is bytes else str(x) for x in error.args
            )
            fault = " ".join(said.partition("(right here)")[0].split())
            raise LexloomError(f"{path} is truncated or is not JSON ({fault}).") from None
