"""Opening users' files: any supported compression, encoding and line ending, within limits."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexloom.files.errors import LexloomError

LONGEST_LINE = 50_000_000  # characters; a long novel has 3 million
MOST_EXPANSION = 200  # text packs 3 to 10 times
FREE_EXPANSION = 100_000_000  # bytes; up to here, any ratio will do
_HELD_BYTES = 8_000_000
_OPENERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\x00": lzma.open,
}
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_TYPOGRAPHY = {
    **dict(zip("ﬀﬁﬂﬃﬄﬅﬆſ", ["ff", "fi", "fl", "ffi", "ffl", "st", "st", "s"], strict=True)),
    **dict.fromkeys("‘’‚‛", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("\xa0\u202f\u2007", " "),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\xad\u200b\u2060\ufeff", ""),
}
_TYPOGRAPHIC = re.compile(f"[{''.join(_TYPOGRAPHY)}]")


@dataclass(frozen=True)
class Held:
    """A small file's content, so that looking at it twice decompresses it once."""

    name: str
    content: bytes

    def open(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(io.BytesIO(self.content))

    def __str__(self) -> str:
        return self.name


Source = Path | zipfile.Path | Held


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Real corpora mix stray Latin-1 bytes into UTF-8, so the fallback works byte by byte.
codecs.register_error("lexloom-1252", _as_windows_1252)


class _Limited(io.RawIOBase):
    """A decompressed stream that refuses to grow beyond all reason."""

    def __init__(self, unpacked: Any, packed: Any, path: Source) -> None:
        self._unpacked, self._packed, self._path = unpacked, packed, path

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        check_expansion(self._path, self._packed.tell(), self._unpacked.tell())
        return int(self._unpacked.readinto(buffer))


def check_expansion(path: Source, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION, packed * MOST_EXPANSION):
        raise LexloomError(
            f"{path} expands to more than {MOST_EXPANSION} times its size, which real text never "
            "does. If you trust it, unpack it yourself."
        )


def is_compressed(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(6).startswith(tuple(_OPENERS))


@contextmanager
def open_bytes(path: Source) -> Iterator[io.BufferedReader]:
    """The file's content, decompressed if its first bytes say so."""
    file: Any
    try:
        with path.open("rb") as file:
            start = file.peek(6)
            opener = next((use for magic, use in _OPENERS.items() if start.startswith(magic)), None)
            yield io.BufferedReader(_Limited(opener(file), file, path), 65_536) if opener else file
    except (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, gzip.BadGzipFile) as error:
        raise LexloomError(f"{path} is truncated or damaged ({error}). Replace it.") from error
    except OSError as error:
        raise LexloomError(f"Cannot read {path}: {error.strerror or error}.") from error


def first_bytes(path: Source, count: int) -> bytes:
    with open_bytes(path) as stream:
        return stream.read(count)


def hold(path: Source) -> Source:
    content = first_bytes(path, _HELD_BYTES)
    return Held(str(path), content) if len(content) < _HELD_BYTES else path


def is_binary(path: Source) -> bool:
    start = first_bytes(path, 4096)
    return start.startswith((b"%PDF", b"{\\rtf")) or (
        b"\0" in start and not start.startswith(_UTF16_MARKS)
    )


def _coding(start: bytes) -> tuple[str, str]:
    """The encoding, and what to do with bytes that are not of it."""
    if start.startswith(codecs.BOM_UTF32_LE):
        return "utf-32", "strict"
    if start.startswith(_UTF16_MARKS):
        return "utf-16", "strict"
    # By chance, some pairs of Windows-1252 are valid UTF-8: "ß“" is. So most must be.
    unusual = re.findall("[^\0-\x7f]", start[:-3].decode(errors="surrogateescape"))
    invalid = sum("\udc80" <= character <= "\udcff" for character in unusual)
    is_windows = (
        invalid > 1 and 2 * invalid >= len(unusual) and not start.startswith(codecs.BOM_UTF8)
    )
    return "cp1252" if is_windows else "utf-8-sig", "lexloom-1252"


def read_lines(path: Source, *, composed: bool = True) -> Iterator[str]:
    """The lines of a text file, in Unicode's composed form and without their endings."""
    coding = _coding(first_bytes(path, 65_536))
    with open_bytes(path) as stream:
        file, number = io.TextIOWrapper(stream, *coding), 0
        try:
            while line := file.readline(LONGEST_LINE + 1):
                text, number = line.rstrip("\n"), number + 1
                if len(text) > LONGEST_LINE:
                    raise LexloomError(
                        f"{path}, line {number}: longer than the limit of {LONGEST_LINE:,} "
                        "characters. Break it into lines."
                    )
                yield unicodedata.normalize("NFC", text) if composed else text
        except UnicodeDecodeError as error:
            raise LexloomError(
                f"{path} is truncated or damaged after line {number}: it is not UTF-16 throughout."
            ) from error


def plain_letters(text: str) -> str:
    """Without the typesetter's choices: ligatures, the long s, curly quotes, soft hyphens."""
    return text if text.isascii() else _TYPOGRAPHIC.sub(lambda mark: _TYPOGRAPHY[mark[0]], text)
