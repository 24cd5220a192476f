"""What the server holds of a project: the page of its latest run, and that page's actions.

A branch may have `report/actions.py`, with a class `Actions` that takes its published folder. The
page may call the methods that its `ACTIONS` names. If it has `stamp` and `state` too, the page is
sent that state whenever the stamp has changed.
"""

import secrets
from collections.abc import Callable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic import validate_call

from lexloom.branches import part
from lexloom.files import artifacts, saving
from lexloom.files.errors import LexloomError
from lexloom.report.page import Page, published


def run_stamp(results: Path) -> str:
    return " ".join(saving.stamp(x / artifacts.META) for x in published(results).values())


class Workbench:
    def __init__(self, results: Path) -> None:
        self.stamp, self.nonce = run_stamp(results), secrets.token_urlsafe()
        page, self.folders = Page(results, sentences=True), published(results)
        self._parts: dict[str, Any] = {"review": page.review} if page.review else {}
        for branch in page.sections:
            if find_spec(f"lexloom.{branch}.report.actions"):
                self._parts[branch] = part(branch, "report.actions").Actions(self.folders[branch])
        self.actions: dict[str, Callable[..., Any]] = {
            f"{name}/{action}": validate_call(getattr(its, action))
            for name, its in self._parts.items()
            for action in its.ACTIONS
        }
        self.exports = {x: y["exports"] for x, y in page.sections.items() if "exports" in y}
        self.html = page.html(
            review=page.review and page.review.facts(),
            served={"stamp": self.stamp, "nonce": self.nonce, "exports": self.exports},
        )

    def news(self, seen: Mapping[str, str]) -> dict[str, Any]:
        """The states that have changed since the page saw these stamps."""
        found = {}
        for name, its in self._parts.items():
            if hasattr(its, "stamp") and (stamp := its.stamp()) != seen.get(name):
                try:
                    found[name] = {"stamp": stamp, "state": its.state()}
                except (LexloomError, OSError) as error:
                    found[name] = {"stamp": stamp, "fault": str(error)}
        return found
