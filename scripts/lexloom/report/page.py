"""Putting the page together."""

from pathlib import Path

import jinja2

from lexloom.files.errors import LexloomError
from lexloom.report import change, polar, substitution, thesaurus
from lexloom.terminal.progress import notice

# By the branch's folder, which also names its template.
_SECTIONS = {
    "thesaurus": thesaurus.section,
    "change": change.section,
    "substitution": substitution.section,
    "polar": polar.section,
}


def render(results: Path, *, sentences: bool) -> str:
    """With `sentences` off, no text from the corpus but its words goes into the page."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    templates.filters["thousands"] = lambda number: f"{int(number):,}"
    sections, faults = {}, []
    for branch, section in _SECTIONS.items():
        try:
            if (results / branch / "meta.json").exists():
                sections[branch] = section(results / branch, sentences)
        except (LexloomError, FileNotFoundError) as error:  # its run may have been stopped midway
            faults.append(f"The report leaves out the {branch} branch: {error}")
            notice(faults[-1])
    return templates.get_template("page.html").render(sections=sections, faults=faults)
