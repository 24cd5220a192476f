"""Artifact folders: written whole or not at all, and described by a `meta.json`."""

import glob
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from lexloom.files.errors import LexloomError

VERSION = 1
META = "meta.json"


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Yield a temporary name for a file or folder, which becomes `path` if all goes well."""
    path = Path(os.path.realpath(path))  # a symbolic link is written through
    path.parent.mkdir(parents=True, exist_ok=True)
    for abandoned in path.parent.glob(f".{glob.escape(path.name)}.*.partial"):
        _remove(abandoned)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        if path.is_file():
            partial.touch(0o600)  # it may be private
        yield partial
        if path.exists():
            copy_access(path, partial)
        if partial.is_dir() and path.exists() and current(path) == path:
            _remove(_aside(path))
            path.rename(_aside(path))
        os.replace(partial, path)
        _remove(_aside(path))
    finally:
        _remove(partial)


def copy_access(source: Path, target: Path) -> None:
    """Its group, owner, mode and access list, as far as this user and this disk allow."""
    old, new = source.stat(), target.stat()
    for user, group in ((-1, old.st_gid), (old.st_uid, -1)):
        with suppress(OSError):
            os.chown(target, user, group)
    with suppress(OSError):
        shutil.copystat(source, target)
        os.utime(target, ns=(new.st_atime_ns, new.st_mtime_ns))


def current(folder: Path) -> Path:
    """A folder is replaced by two renames. Between them, the old one has another name."""
    aside = _aside(Path(os.path.realpath(folder)))
    return aside if not (folder / META).exists() and (aside / META).exists() else folder


def discard(path: Path) -> None:
    """It loses its name first, so that half of it never passes for the whole."""
    _remove(path.rename(_aside(path)) if path.is_dir() and path.name[0] != "." else path)


def _aside(path: Path) -> Path:
    return path.parent / f".{path.name}.replaced"


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    is_stream = path.exists() and not path.is_file()  # a pipe or a device is not ours to replace
    with nullcontext(path) if is_stream else writing(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="\n")


def write_meta(folder: Path, format_name: str, /, **facts: Any) -> None:
    meta = {"format": format_name, "version": VERSION, **facts}
    write_text(folder / META, json.dumps(meta, indent=1, ensure_ascii=False) + "\n")


def read_meta(folder: Path) -> dict[str, Any]:
    try:
        meta: dict[str, Any] = json.loads((folder / META).read_text(encoding="utf-8"))
        version, name = int(meta["version"]), meta["format"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise LexloomError(
            f"{folder} is not a finished Lexloom artifact ({error}). Delete it and run again."
        ) from error
    if version > VERSION:
        raise LexloomError(
            f"{folder} has version {version} of the format '{name}', and this "
            f"release reads up to version {VERSION}. Upgrade Lexloom."
        )
    return meta


def file_sizes(folder: Path) -> dict[str, int]:
    files = filter(Path.is_file, sorted(folder.rglob("*")))
    return {file.relative_to(folder).as_posix(): file.stat().st_size for file in files}


def verify(folder: Path) -> None:
    """Refuse an artifact of a newer format, or one whose files were lost or cut short."""
    if (folder / META).exists():
        found = file_sizes(folder)
        for name, size in read_meta(folder).get("sizes", {}).items():
            if found.get(name) != size:
                raise LexloomError(
                    f"{folder / name} is missing or damaged. Delete {folder} and run again."
                )


def checkpoint_for(partial: Path) -> Path:
    """A file that outlives a killed job, beside the folder that `writing` gave it."""
    return partial.with_name(f"{partial.name.rsplit('.', 2)[0]}.checkpoint")
