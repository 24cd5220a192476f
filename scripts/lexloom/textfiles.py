"""Opening users' text files: any supported compression, encoding and line ending."""

import bz2
import codecs
import csv
import gzip
import io
import lzma
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexloom.errors import LexloomError

_OPENERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\x00": lzma.open,
}
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Real corpora mix stray Latin-1 bytes into UTF-8, so the fallback works byte by byte.
codecs.register_error("lexloom-1252", _as_windows_1252)


def _opener(path: Path) -> Callable[..., Any]:
    with path.open("rb") as file:
        start = file.read(6)
    return next((use for magic, use in _OPENERS.items() if start.startswith(magic)), open)


def is_compressed(path: Path) -> bool:
    return _opener(path) is not open


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    """The file's content, decompressed if its first bytes say so."""
    try:
        with _opener(path)(path, "rb") as stream:
            yield stream
    except (EOFError, zlib.error, lzma.LZMAError) as error:
        raise LexloomError(f"{path} is truncated or damaged ({error}). Replace it.") from error
    except OSError as error:
        raise LexloomError(f"Cannot read {path}: {error.strerror or error}.") from error


def is_binary(path: Path) -> bool:
    with open_bytes(path) as stream:
        start = stream.read(4096)
    return b"\0" in start and not start.startswith(_UTF16_MARKS)


def read_lines(path: Path, *, composed: bool = True) -> Iterator[str]:
    """The lines of a text file, in Unicode's composed form and without their endings."""
    with open_bytes(path) as stream:
        encoding = "utf-16" if stream.peek(2).startswith(_UTF16_MARKS) else "utf-8-sig"
        for line in io.TextIOWrapper(stream, encoding=encoding, errors="lexloom-1252"):
            text = line.rstrip("\n")
            yield unicodedata.normalize("NFC", text) if composed else text


def read_rows(path: Path) -> list[tuple[int, list[str]]]:
    """Line numbers and filled cells of a table with tabs, semicolons or commas; `#` comments."""
    if is_binary(path):
        raise LexloomError(f"{path} is not a text file. Save it as text, CSV or TSV.")
    lines = [
        (number, line)
        for number, line in enumerate(read_lines(path), 1)
        if line.strip() and not line.lstrip().startswith(("#", "sep="))
    ]
    # A mark that few lines have is part of a word: "1,2-dichloroethane".
    common = (mark for mark in "\t;," if 2 * sum(mark in line for _, line in lines) > len(lines))
    delimiter = next(common, "\t")
    rows = []
    for number, line in lines:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        if filled := [" ".join(cell.split()) for cell in cells if cell.strip()]:
            rows.append((number, filled))
    return rows
