"""The one list of branches. Each has a package, a rule file and a folder of scripts of its name."""

from importlib import import_module
from typing import Any

BRANCHES = (
    "thesaurus",  # the first is the default target
    "search",
    "senses",
    "change",
    "substitution",
    "polar",
)


def part(branch: str, name: str) -> Any:
    """A branch's `settings`, `steps`, `commands` or `report.section`."""
    return import_module(f"lexloom.{branch}.{name}")
