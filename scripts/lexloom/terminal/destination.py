"""Where `--out` may write: never over a file that the user keeps, or that a run reads."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from lexloom.corpus.exports import is_unedited
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.published.branch import PublishedBranch
from lexloom.settings.config_files import LOCAL_FILE, read_file
from lexloom.terminal.options import Options


def write_export(
    make: Callable[[], str], options: Options, run: PublishedBranch, form: str
) -> None:
    """A wrong `--out` is refused before any work."""
    if options.out:
        artifacts.write_text(destination(options, run, form), make())
    else:
        sys.stdout.buffer.write(make().encode())


def destination(options: Options, run: PublishedBranch, form: str, name: str = "") -> Path:
    """`--out`, or this file in it. One that is there must be an export of the same format."""
    path: Path = options.out.expanduser() / name
    real = Path(os.path.realpath(path))
    for role, used in _in_use(options, run):
        if _is_same(real, used):
            raise LexloomError(f"{path} is {role}. Give --out another name.")
    if _is_result(real):
        raise LexloomError(f"{path} is among a run's own results. Give --out another name.")
    if real.is_file() and real.stat().st_size and not is_unedited(real, form):
        raise LexloomError(
            f"{path} holds something other than an earlier export in this format. Give --out "
            "another name, or delete the file first."
        )
    return path


def _is_same(real: Path, other: Path) -> bool:
    """A file that is not there yet counts too: the first review would read it."""
    with suppress(OSError):
        return real.samefile(other)
    return os.path.realpath(other) == str(real)


def _in_use(options: Options, run: PublishedBranch) -> Iterator[tuple[str, Path]]:
    from lexloom.settings.schema import resolve

    for name, value in vars(options).items():
        if isinstance(value, Path) and name != "out":
            yield f"the file of --{name}", value.expanduser()
    published = (x.parent for x in run.folder.parent.glob(f"*/{artifacts.META}"))
    settings = [resolve().model_dump()]
    for folder in published:
        with suppress(LexloomError):
            settings.append(artifacts.read_meta(folder).get("settings", {}))
    for project in (run.project(), Path()):
        yield "the file of settings", (file := project / LOCAL_FILE)
        for layer in (*settings, read_file(file) if file.exists() else {}):
            for name, value in _file_names(layer):
                yield f"the file of the setting '{name}'", project / os.path.expanduser(value)


def _file_names(value: object, setting: str = "") -> Iterator[tuple[str, str]]:
    """Every value that could name a file, so that no list of such settings can fall behind."""
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _file_names(inner, f"{setting}.{name}".lstrip("."))
    elif isinstance(value, list):
        for inner in value:
            yield from _file_names(inner, setting)
    elif isinstance(value, str) and re.search("[./]", value):
        yield setting, value


def _is_result(real: Path) -> bool:
    """Users may keep their exports among a run's files, which the outermost folder lists."""
    for folder in reversed(real.parents):
        with suppress(LexloomError):
            listed = artifacts.read_meta(folder).get("sizes")
            return real.relative_to(folder).as_posix() in listed if listed else real.exists()
    return False
