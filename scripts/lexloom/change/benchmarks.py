"""Telling a benchmark's layout, in a folder or a zip file."""

import os
import zipfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

from lexloom.corpus.usage_graphs import USES
from lexloom.files.archives import is_hidden
from lexloom.files.errors import LexloomError


class Layout(NamedTuple):
    """Paths are relative to the folder or zip. A missing file is an empty list."""

    kind: Literal["semeval", "dwug"]
    texts: list[str]
    targets: list[str]
    gold: list[str]


def detect(path: Path) -> Layout:
    names = sorted(name for name in _names(path) if not is_hidden(name))
    layouts = [_dwug(names, root) for root in _roots(names, USES)]
    corpora = _roots(names, "corpus1/*/*") | _roots(names, "corpus1/*")
    layouts += [_semeval(names, root) for root in corpora]
    if len(layouts) != 1:
        fault = "several benchmarks; name one of them" if layouts else "no benchmark"
        raise LexloomError(
            f"'{path}' holds {fault}. change.data takes a folder or zip in the layout of "
            "SemEval-2020 (corpus1/, corpus2/, targets.txt) or DWUG (data/WORD/uses.csv). "
            "For your own texts, set change.first.corpus and change.second.corpus."
        )
    return layouts[0]


def _names(path: Path) -> Iterable[str]:
    if path.is_dir():
        found = os.walk(path, followlinks=True)
        return (
            Path(x, name).relative_to(path).as_posix() for x, _, names in found for name in names
        )
    if not path.exists():
        raise LexloomError(f"'{path}' does not exist. Correct the setting 'change.data'.")
    try:
        with zipfile.ZipFile(path) as archive:
            return [name for name in archive.namelist() if not name.endswith("/")]
    except zipfile.BadZipFile as error:
        raise LexloomError(f"'{path}' is neither a folder nor a whole zip file.") from error


def _roots(names: list[str], pattern: str) -> set[PurePosixPath]:
    paths = map(PurePosixPath, names)
    return {path.parents[pattern.count("/")] for path in paths if path.match(pattern)}


def _matching(names: list[str], root: PurePosixPath, *patterns: str) -> list[str]:
    """The files of the first pattern that has any."""
    inside = [PurePosixPath(name) for name in names if PurePosixPath(name).is_relative_to(root)]
    for pattern in patterns:
        if found := [x for x in inside if ("/" / x.relative_to(root)).match(f"/{pattern}")]:
            return list(map(str, found))
    return []


def _semeval(names: list[str], root: PurePosixPath) -> Layout:
    return Layout(
        "semeval",
        _matching(names, root, "corpus[12]/*/*", "corpus[12]/*"),
        _matching(names, root, "targets.txt"),
        _matching(names, root, "truth/*.txt"),
    )


def _dwug(names: list[str], root: PurePosixPath) -> Layout:
    uses = _matching(names, root, USES)
    stats = (f"stats/{folder}stats_groupings.[ct]sv" for folder in ("opt/", "", "*/"))
    return Layout("dwug", uses, uses, _matching(names, root, *stats)[:1])


def files_of(data: str | None, unpacked: Path | None, part: str) -> tuple[str, list[Path]]:
    """The kind of a benchmark that is a folder or has been unpacked, and one part's files."""
    root = unpacked / "files" if unpacked else Path(str(data))
    layout = detect(root)
    return layout.kind, [root / name for name in getattr(layout, part)]
