"""Putting the page together.

A branch's `report/section.py` has `section(folder, sentences)`, whose answer holds `entries` (see
dictionary.py), `data` for its `section.js`, and whatever its `section.html` shows.
"""

import re
from pathlib import Path

import jinja2

from lexloom.branches import BRANCHES, part
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.report.dictionary import pack
from lexloom.report.recipes import recipes
from lexloom.terminal.progress import notice


def render(results: Path, *, sentences: bool) -> str:
    """With `sentences` off, no text from the corpus but its words goes into the page."""
    sections, faults = {}, []
    for branch in BRANCHES:
        try:
            if ((folder := artifacts.current(results / branch)) / artifacts.META).exists():
                section = part(branch, "report.section").section(folder, sentences)
                sections[branch] = section | {"recipes": recipes(branch, folder)}
        except (LexloomError, FileNotFoundError) as error:
            faults.append(f"The report leaves out the {branch} branch: {error}")
            notice(faults[-1])
    index, blocks = pack({branch: section["entries"] for branch, section in sections.items()})
    page = _templates().get_template("report/page.html")
    return page.render(sections=sections, faults=faults, index=index, blocks=blocks)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else re.sub('(?<=r)y$', 'ie', noun) + 's'}"


def _templates() -> jinja2.Environment:
    loaders = {x: jinja2.PackageLoader(f"lexloom.{x}.report", ".") for x in BRANCHES}
    loaders["report"] = jinja2.PackageLoader("lexloom.report", ".")
    templates = jinja2.Environment(
        loader=jinja2.PrefixLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    templates.filters["thousands"] = lambda number: f"{int(number):,}"
    templates.filters["counted"] = _counted
    templates.filters["fixed"] = lambda value, digits, sign="": format(value, f"{sign}z.{digits}f")
    return templates
