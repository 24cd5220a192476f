"""JSON Lines, as `wikiextractor --json` and many others write them."""

import json
from collections.abc import Iterator
from itertools import chain, islice

from lexloom.corpus.formats import records
from lexloom.corpus.passages import Passage, Task
from lexloom.files.errors import LexloomError
from lexloom.files.text import Source, read_lines


def read(path: Source, task: Task) -> Iterator[Passage]:
    rest = _objects(path)
    if sample := list(islice(rest, records.SAMPLE)):
        first = [record for _, record in sample]
        field = records.text_field(path, list(dict.fromkeys(chain(*first))), first, task)
        yield from records.passages(path, chain(sample, rest), field, task)


def _objects(path: Source) -> Iterator[tuple[int, records.Record]]:
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            record, fault = json.loads(line), ""
        except RecursionError:
            record, fault = None, ", and this one is nested too deeply"
        except ValueError as error:
            record, fault = None, f" ({error})"
        if not isinstance(record, dict):
            raise LexloomError(f"{path}, line {number}: expected a JSON object a line{fault}.")
        yield number, record
