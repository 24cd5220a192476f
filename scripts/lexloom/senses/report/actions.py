"""What the served page does with entries: looks words up, opens their lines, and edits them."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, PositiveInt

from lexloom.contexts.quotations import quotation
from lexloom.files import saving
from lexloom.files.errors import LexloomError
from lexloom.senses.drafting.edits import Edit, add_edits, remove_edits
from lexloom.senses.drafting.tables import Row
from lexloom.senses.lookups.drafts import Drafts
from lexloom.senses.lookups.editing import edits_for
from lexloom.senses.lookups.published import PublishedSenses
from lexloom.senses.report.entries import shown_entry

Typed = Annotated[str, Field(min_length=1, max_length=200)]


class Actions:
    ACTIONS = ("entry", "prepare", "progress", "lines", "edit", "undo")

    def __init__(self, folder: Path) -> None:
        self._run = PublishedSenses(folder)
        self._drafts = Drafts(self._run)

    def stamp(self) -> str:
        return f"{saving.stamp(self._run.edits_file)} {saving.stamp(self._drafts.folder)}"

    def state(self) -> dict[str, Any]:
        edits = self._drafts.edits(others := self._drafts.remembered())
        return {
            "edited": [(word, self._drafts.version(edits[word])) for word in edits],
            "unedited": self._drafts.version([]),
            "drafted": [(x, x, forms) for x, forms in sorted(others.items())],
        }

    def entry(self, word: Typed) -> Row:
        entry, uses, edits, notices = self._drafts.draft(word)
        shown = shown_entry(self._run, entry, sentences=True)["data"]
        for fields, sense in zip(shown["senses"], entry["senses"], strict=True):
            fields["definition"] = sense["definition"] or ""
            fields["label"] = sense["label"] if sense["renamed"] else ""
        return {
            **shown,
            "lines": [(use["sense"], *quotation(use)) for use in uses],
            "edits": edits,
            "version": self._drafts.version(edits),
            "notices": notices,
            "file": self._run.edits_file.name,
        }

    def prepare(self, word: Typed) -> None:
        """Has the model read the word while the user does, so that edits show at once."""
        self._drafts.afresh(word)

    def progress(self) -> float | None:
        return self._drafts.corpus.progress if self._drafts.corpus else None

    def lines(self, word: Typed, beside: Typed) -> list[Any]:
        return [(use["sense"], *quotation(use)) for use in self._drafts.lines(word, beside)]

    def edit(
        self,
        word: Typed,
        version: str,
        action: Literal["merge", "split", "move", "drop", "rename", "define", "examples"],
        chosen: Annotated[list[PositiveInt], Field(min_length=1)],
        value: str | None = None,
    ) -> Row:
        """`chosen` are senses or lines, by their numbers in that version of the entry."""
        entry, uses, edits, _ = self._drafts.draft(word)
        if self._drafts.version(edits) != version:
            raise LexloomError("The entry was changed elsewhere. Look at it again.")
        add_edits(self._run.edits_file, added := edits_for(entry, uses, action, chosen, value))
        return self.entry(word) | {"added": added}

    def undo(self, word: Typed, rows: list[Edit]) -> Row:
        remove_edits(self._run.edits_file, rows)
        return self.entry(word)
