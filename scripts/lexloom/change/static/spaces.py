"""The two periods' vectors side by side."""

from pathlib import Path

from lexloom.vectors.table import WordVectors, read_vectors, write_vectors

_PERIODS = ("first", "second")
Spaces = tuple[WordVectors, WordVectors]


def write_spaces(spaces: Spaces, folder: Path) -> None:
    for name, space in zip(_PERIODS, spaces, strict=True):
        (folder / name).mkdir()
        write_vectors(space, folder / name)


def read_spaces(folder: Path) -> Spaces:
    first, second = (read_vectors(folder / name) for name in _PERIODS)
    return first, second
