"""Zip files, read in place."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from lexloom.files.errors import LexloomError
from lexloom.files.text import Source, check_expansion

MOST_NESTING = 3
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


@contextmanager
def open_zip(path: Source) -> Iterator[zipfile.ZipFile]:
    """An archive whose members can all be read, and that expands within the limit."""
    try:
        with path.open("rb") as file, zipfile.ZipFile(file) as archive:
            archive.filename = str(path)
            members = archive.infolist()
            check_expansion(path, file.seek(0, 2), sum(member.file_size for member in members))
            for member in members:
                if member.flag_bits & _ENCRYPTED or member.compress_type not in _METHODS:
                    raise LexloomError(
                        f"{path} is encrypted, or packed by a rare method. Unpack it yourself."
                    )
                if not member.flag_bits & _NAMED_IN_UTF8:  # many archivers fail to say so
                    with suppress(UnicodeError):
                        member.filename = member.filename.encode("cp437").decode()
                        archive.NameToInfo[member.filename] = member
            yield archive
    except zipfile.BadZipFile as error:
        raise LexloomError(f"{path} is truncated or damaged ({error}). Replace it.") from error


def members(archive: zipfile.ZipFile) -> dict[str, zipfile.Path]:
    """Its files by name, in order."""
    root = zipfile.Path(archive)
    names = sorted(member.filename for member in archive.infolist() if not member.is_dir())
    return {name: zipfile.Path(root.root, name) for name in names}


def is_hidden(name: str) -> bool:
    parts = (part for part in name.split("/") if part not in (".", ".."))
    return any(part.startswith((".", "__MACOSX")) for part in parts)
