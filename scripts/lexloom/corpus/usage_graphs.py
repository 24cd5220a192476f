"""The files of word usage graphs (DWUG; Schlechtweg et al. 2021)."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexloom.files.errors import LexloomError
from lexloom.files.text import read_lines

Row = dict[str, str]
USES = "data/*/uses.[ct]sv"


def folder_word(uses: Path) -> str:
    """The word of a DWUG file. Some sets have decomposed folder names and composed gold."""
    return unicodedata.normalize("NFC", uses.parent.name)


def read_table(path: Path, needed: Sequence[str]) -> Iterator[tuple[int, Row]]:
    """Tab-separated and unquoted, whatever the file is called. Offsets forbid normalising."""
    lines = enumerate(read_lines(path, composed=False), 1)
    header = [cell.strip() for cell in next(lines, (0, ""))[1].split("\t")]
    if missing := [name for name in needed if name not in header]:
        raise LexloomError(f"{path} has no tab-separated column '{missing[0]}'.")
    for number, line in lines:
        if line.strip():
            row = dict(zip(header, line.split("\t"), strict=False))
            if not row.keys() >= set(needed):
                raise LexloomError(f"{path}, line {number}: some columns are missing.")
            yield number, row


def marked_span(file: Path, number: int, row: Row) -> tuple[int, int]:
    """Where the target word stands in a use's context."""
    text, marked = row["context"], re.fullmatch(r"\s*(\d+):(\d+)\s*", row["indexes_target_token"])
    start, end = map(int, marked.groups()) if marked else (0, 0)
    if not text[start:end].strip():
        raise LexloomError(
            f"{file}, line {number}: '{row['indexes_target_token']}' marks no word of the context."
        )
    return start, end
