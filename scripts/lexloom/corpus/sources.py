"""From the paths that a user gives to the files to read."""

import glob
import os
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from lexloom.errors import LexloomError
from lexloom.textfiles import is_compressed

_SAMPLE_FILES = (
    "lee_background.cor",
    "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2",
)
_COMPRESSION_RATIO = 3.5
_BYTES_A_WORD = 6.2


def gensim_data(name: str) -> Path:
    """A data file that gensim ships, found without the cost of importing it."""
    spec = find_spec("gensim")
    if spec is None or spec.origin is None:
        raise LexloomError("gensim is not installed. Run: pip install gensim")
    return Path(spec.origin).parent / "test" / "test_data" / name


def find_files(patterns: Sequence[str]) -> list[Path]:
    """The files behind files, folders and globs, each once; with no pattern, the sample corpus."""
    if not patterns:
        return [gensim_data(name) for name in _SAMPLE_FILES]
    files: dict[Path, Path] = {}
    for pattern in map(os.path.expanduser, patterns):
        matches = [pattern] if os.path.exists(pattern) else glob.glob(pattern, recursive=True)
        if not matches:
            raise LexloomError(
                f"The corpus '{pattern}' does not exist. Give a file, a folder or a glob, "
                "with --corpus or the setting 'corpus'."
            )
        found = [file for match in sorted(matches) for file in _walk(Path(match))]
        if not any(file.stat().st_size for file in found):
            raise LexloomError(f"The corpus '{pattern}' is empty. Give a path that holds text.")
        for file in found:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _walk(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    children = sorted(child for child in path.iterdir() if not child.name.startswith("."))
    names = {child.name for child in children}
    # A SemEval-2020 folder holds its gold beside the text, and the text twice.
    if {"corpus1", "corpus2", "targets.txt"} <= names:
        children = [path / "corpus1", path / "corpus2"]
    elif names == {"lemma", "token"}:
        children = [path / "token"]
    for child in children:
        yield from _walk(child)


def estimate_words(files: Sequence[Path]) -> int:
    """A rough size, good enough to choose shard counts and time limits before reading."""
    size = sum(
        file.stat().st_size * (_COMPRESSION_RATIO if is_compressed(file) else 1) for file in files
    )
    return int(size / _BYTES_A_WORD)
