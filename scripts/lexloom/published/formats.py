"""The exports that a branch offers in the served page."""

from typing import NamedTuple


class Format(NamedTuple):
    file: str  # a name without an ending is a folder's
    about: str


class Exports(NamedTuple):
    title: str
    command: str
    formats: dict[str, Format]
