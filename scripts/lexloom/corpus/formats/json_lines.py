"""JSON Lines with a `text` field, as `wikiextractor --json` writes them."""

import json
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from lexloom.corpus.passages import Passage
from lexloom.errors import LexloomError
from lexloom.textfiles import read_lines


def read(path: Path) -> Iterator[Passage]:
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            text = unicodedata.normalize("NFC", record["text"]).encode(errors="replace").decode()
        except (ValueError, TypeError, KeyError) as error:
            raise LexloomError(
                f"{path}, line {number}: expected a JSON object a line, with a string in 'text'."
            ) from error
        document = record.get("url") or record.get("title") or record.get("id") or path
        if date := record.get("date") or record.get("year"):
            document = f"{document} ({date})"
        yield from (Passage(str(document), paragraph) for paragraph in text.splitlines())
