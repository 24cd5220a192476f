"""The file in which users edit entries.

Numbers change from run to run, so a sense goes by a sentence that shows it. The edit then falls on
whichever sense is nearest to that sentence.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lexloom.contexts.marking import Marked, unmark
from lexloom.files import saving
from lexloom.files.cells import is_comment
from lexloom.files.errors import LexloomError, did_you_mean
from lexloom.files.headers import Table, find_header
from lexloom.files.rows import as_word
from lexloom.files.tables import as_tsv, read_named, read_rows, with_rows
from lexloom.files.text import read_lines
from lexloom.senses.sampling.spelling import Spellings

DEFAULT_FILE = "sense-edits.tsv"
MERGE, SPLIT, MOVE = _BETWEEN_TWO = ("merge", "split", "move")
RENAME, DEFINE, DROP, EXAMPLE = "rename", "define", "drop", "example"
_NEEDS = {
    **dict.fromkeys(_BETWEEN_TWO, "two sentences"),
    RENAME: "a sentence and a label",
    DEFINE: "a sentence and a definition",
    **dict.fromkeys((DROP, EXAMPLE), "one sentence"),
}
_COLUMNS = {"word": ["lemma"], "action": ["edit"], "use": ["sense", "sentence"], "value": ["label"]}


class Edit(NamedTuple):
    word: str
    action: str
    use: str  # a sentence with the word in brackets
    value: str = ""  # a label, a definition, or another such sentence

    def anchors(self) -> list[Marked]:
        """Always two: its two sentences, or its one sentence twice."""
        return [unmark(self.use), unmark(self.value if self.action in _BETWEEN_TWO else self.use)]


def by_word(edits: Iterable[Edit], *spellings: Spellings) -> dict[str, list[Edit]]:
    """An edit may name its word by any form. The first of `spellings` that knows it decides."""
    found = defaultdict(list)
    for edit in edits:
        words = (x.find(edit.word) for x in spellings)
        found[next(filter(None, words), edit.word)].append(edit)
    return found


def marked(text: str, start: int, end: int) -> str:
    parts = (re.sub(r"([\[\]])", r"\\\1", x) for x in (text[:start], text[start:end], text[end:]))
    return " ".join("{}[{}]{}".format(*(x + " " * x.endswith("\\") for x in parts)).split())


def read_edits(path: Path) -> list[Edit]:
    return list(_by_line(path).values())


def _by_line(path: Path) -> dict[int, Edit]:
    if not _table(path).rows:
        return {}
    edits = {}
    for line, cells in read_named(path, _COLUMNS, ["value"]):
        if is_comment(cells["word"]):  # a spreadsheet has put it in quotes
            continue
        word, action, use, value = map(saving.unescaped, cells.values())
        if action.lower() in _BETWEEN_TWO:  # a label stays as typed
            value = as_word(value)
        try:
            edits[line] = _checked(Edit(as_word(word), action.lower(), as_word(use), value))
        except LexloomError as error:
            raise LexloomError(f"{path}, line {line}: {error}") from None
    return edits


def _checked(edit: Edit) -> Edit:
    if edit.action not in _NEEDS:
        raise LexloomError(f"'{edit.action}' is no action. {did_you_mean(edit.action, _NEEDS)}")
    if not edit.word or bool(edit.value) == (edit.action in (DROP, EXAMPLE)):
        raise LexloomError(f"for '{edit.action}', give the word and {_NEEDS[edit.action]}.")
    if edit.use.isdigit() or (edit.action in _BETWEEN_TWO and edit.value.isdigit()):
        raise LexloomError(
            "a sense's number may change with the next run. Give a sentence with the word in "
            f"[brackets], or let 'lexloom senses {edit.word} --{edit.action}' write the line."
        )
    edit.anchors()
    return edit


def add_edits(path: Path, edits: list[Edit]) -> None:
    """What the file holds stays as it is, with its comments and any other columns."""
    with saving.lock(path):
        read_edits(path)
        _, header, names, rows = _table(path)
        columns = names or list(_COLUMNS)
        if "value" not in columns and any(edit.value for edit in edits):
            raise LexloomError(f"{path} has no column 'value'. Add it to the header.")
        new = [[saving.escaped(edit._asdict().get(name, "")) for name in columns] for edit in edits]
        new = new if header or rows else [columns, *new]
        saving.save(path, with_rows(path, new) if path.exists() else as_tsv(new))


def remove_edits(path: Path, edits: list[Edit]) -> None:
    """The last row that says each is deleted. One that has a note too becomes a comment."""
    with saving.lock(path):
        places = {edit: line for line, edit in _by_line(path).items()}
        if not places.keys() >= set(edits):
            raise LexloomError(f"That edit is no longer in {path}.")
        lines: list[str | None] = list(read_lines(path))
        gone = {places[edit]: edit for edit in edits}
        for row in (row for row in _table(path).rows if row.line in gone):
            has_note = len(row.words()) > sum(map(bool, gone[row.line]))
            for n in range(row.line - 1, row.line + "".join(row.cells).count("\n")):
                lines[n] = f"# {lines[n]}" if has_note else None
        saving.save(path, "".join(f"{line}\n" for line in lines if line is not None))


def _table(path: Path) -> Table:
    rows = list(read_rows(path)) if path.exists() else []
    return find_header(rows, _COLUMNS, ["word", "action", "use"])
