"""What a branch with pairs gives the page, for their review."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple


class Exported(NamedTuple):
    """A row of the next export. To reject it is to reject the pair of `headword` and `other`."""

    word: str
    other: str
    kind: str
    value: float
    headword: str
    is_mutual: bool


class Pairs(NamedTuple):
    decisions: Path
    words: Collection[str]  # as the file is to spell them
    title: str
    value_title: str
    exported: Callable[[], list[Exported]] | None  # under the decisions as they are now
