"""Putting the page together."""

from pathlib import Path

import jinja2
import yaml

from lexloom.branches import BRANCHES, part
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.terminal.progress import notice


def render(results: Path, *, sentences: bool) -> str:
    """With `sentences` off, no text from the corpus but its words goes into the page."""
    own = {x: jinja2.PackageLoader(f"lexloom.{x}.report", ".") for x in BRANCHES}
    templates = jinja2.Environment(
        loader=jinja2.PrefixLoader(own | {"report": jinja2.PackageLoader("lexloom.report", ".")}),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    templates.filters["thousands"] = lambda number: f"{int(number):,}"
    templates.filters["yaml"] = lambda value: yaml.safe_dump(value, allow_unicode=True)
    sections, faults = {}, []
    for branch in BRANCHES:
        try:
            if ((folder := artifacts.current(results / branch)) / artifacts.META).exists():
                sections[branch] = part(branch, "report.section").section(folder, sentences)
        except (LexloomError, FileNotFoundError) as error:
            faults.append(f"The report leaves out the {branch} branch: {error}")
            notice(faults[-1])
    return templates.get_template("report/page.html").render(sections=sections, faults=faults)
