"""Putting the page together.

A branch's `report/section.py` has `section(folder, sentences)`, whose answer holds `entries` (see
dictionary.py), `data` for its `section.js`, and whatever its `section.html` shows. It may hold
`pairs` too (see review.py).
"""

import re
from pathlib import Path
from typing import Any

import jinja2

from lexloom.branches import BRANCHES, part
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.report.dictionary import compressed, pack
from lexloom.report.recipes import recipes
from lexloom.report.review import Review
from lexloom.terminal.progress import notice


def published(results: Path) -> dict[str, Path]:
    folders = {branch: artifacts.current(results / branch) for branch in BRANCHES}
    return {branch: x for branch, x in folders.items() if (x / artifacts.META).exists()}


class Page:
    def __init__(self, results: Path, *, sentences: bool) -> None:
        """With `sentences` off, no text from the corpus but its words goes into the page."""
        self.sections: dict[str, dict[str, Any]] = {}
        self.faults: list[str] = []
        for branch, folder in published(results).items():
            try:
                section = part(branch, "report.section").section(folder, sentences)
                self.sections[branch] = section | {"recipes": recipes(branch, folder)}
            except (LexloomError, FileNotFoundError) as error:
                self.faults.append(f"The report leaves out the {branch} branch: {error}")
        pairs = {branch: x["pairs"] for branch, x in self.sections.items() if x.get("pairs")}
        self.review = Review(pairs) if pairs else None

    def html(self, **shown: Any) -> str:
        index, blocks = pack({branch: x["entries"] for branch, x in self.sections.items()})
        page = _templates().get_template("report/page.html")
        return page.render(
            sections=self.sections, faults=self.faults, index=index, blocks=blocks, **shown
        )


def render(results: Path, *, sentences: bool) -> str:
    """The offline page. It holds a copy of what the served one asks its server for."""
    page, review = Page(results, sentences=sentences), None
    if page.review:
        try:
            exported = {x: compressed(page.review.exported(x)) for x in page.review.lists}
            review = page.review.facts() | {"decided": page.review.state(), "exported": exported}
        except (LexloomError, OSError) as error:
            page.faults.append(f"The report leaves out your decisions: {error}")
    for fault in page.faults:
        notice(fault)
    return page.html(review=review, served=None)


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
