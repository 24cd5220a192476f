"""What a branch with pairs gives the page, for their review."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple


class Exported(NamedTuple):
    """A pair of the next export. It stands for the rules of the word's inflections too."""

    word: str
    other: str
    kind: str
    value: float
    is_mutual: bool


class Pairs(NamedTuple):
    decisions: Path
    words: Collection[str]  # as the file is to spell them
    title: str
    value_title: str
    exported: Callable[[], list[Exported]] | None  # under the decisions as they are now
