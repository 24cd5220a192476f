"""Stored sentences name their file by its number, so that moving a corpus changes none of them."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from lexloom.files.text import without_controls

_NUMBER = re.compile(r"^\x1f(\d{9})")


def numbered(document: str, file: Path, number: int) -> str:
    """A document is named by its own id, or else by its file, with perhaps a member or a date."""
    for name in (str(file), unicodedata.normalize("NFC", str(file))):
        if f"{document}/".startswith((f"{name}/", f"{name} (")):
            return f"\x1f{number:09}{document[len(name) :]}"
    return document


def renumbered(documents: pa.ChunkedArray, numbers: pa.ChunkedArray) -> pa.ChunkedArray:
    """`numbers` has the new number of each one's file."""
    mark, nothing = (pa.scalar(x, documents.type) for x in ("\x1f", ""))
    digits = pc.utf8_lpad(numbers.cast(documents.type), 9, "0")
    moved = pc.binary_join_element_wise(
        mark, digits, pc.utf8_slice_codeunits(documents, 10), nothing
    )
    return pc.if_else(pc.match_substring_regex(documents, _NUMBER.pattern), moved, documents)


def shown(name: object) -> str:
    """Results are passed on, so they hold no absolute path."""
    return text.rpartition("/")[2] if (text := str(name)).startswith("/") else text


def named(document: str, files: Sequence[Path | str]) -> str:
    """As it is shown, so without escape codes."""
    return without_controls(_NUMBER.sub(lambda number: str(files[int(number[1])]), document))
