"""Unpack a benchmark's zip file."""

import shutil
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from lexloom import stage
from lexloom.errors import LexloomError

_NAMED_IN_UTF8 = 0x800


def main(out: Path, *, file: str) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(out).free:
                raise LexloomError(f"Unpacked, {file} would not fit on the disk.")
            for member in archive.infolist():
                if not member.flag_bits & _NAMED_IN_UTF8:  # many archivers fail to say so
                    with suppress(UnicodeError):
                        member.filename = member.filename.encode("cp437").decode()
                archive.extract(member, out / "files")  # which keeps `/` and `..` inside
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise LexloomError(f"{file} is damaged ({error}). Download it again.") from error


if __name__ == "__main__":
    stage.run(main)
