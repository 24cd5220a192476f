"""The file of decisions: a row for each pair. What users add to it by hand is kept."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain
from pathlib import Path

from lexloom.files import saving
from lexloom.files.cells import is_comment
from lexloom.files.errors import LexloomError, did_you_mean
from lexloom.files.headers import column_name, find_header
from lexloom.files.rows import Row, as_word
from lexloom.files.tables import as_tsv, read_rows, separator
from lexloom.files.text import read_lines
from lexloom.pairs.history import History
from lexloom.pairs.relations import (
    DECISION,
    RELATIONS,
    SAME,
    Pair,
    Related,
    converse,
    ordered,
)

Column = tuple[str, int]  # its name, and how many before it have that name
COLUMNS = ("word", "neighbour", "relation")
_ANSWERED = "answered in the report"  # a download's column: a time, or "no"
_OTHER_NAMES = {"word": [], "neighbour": ["neighbor"], "relation": [], _ANSWERED: []}
COPIED = 0.0  # the time of a row that the report only copied from the file
REJECTED = "rejected"  # the two do not mean the same, and nothing more is said
VERDICTS = (*RELATIONS, REJECTED)
_TOP, _END = ("", ""), ("\U0010ffff", "")


@dataclass
class Decisions:
    """What users have decided about pairs of words. A decision overrules the run."""

    verdicts: dict[Pair, str] = field(default_factory=dict)  # each pair in alphabetical order
    comments: dict[Pair, list[str]] = field(default_factory=dict)  # by the row below them
    headings: dict[Column, str] = field(default_factory=dict)  # of the user's columns
    notes: dict[Pair, dict[Column, str]] = field(default_factory=dict)
    answered: dict[Pair, float] = field(default_factory=dict)
    history: History | None = None  # while it is being edited

    def get(self, word: str, neighbour: str) -> str | None:
        """What the neighbour is to the word, whichever way round the pair was decided."""
        verdict = self.verdicts.get(ordered(word, neighbour))
        return converse(verdict) if verdict and neighbour < word else verdict

    def put(self, word: str, neighbour: str, verdict: str | None) -> None:
        """None takes a decision back. A row with notes then stays, as a comment."""
        pair = ordered(word, neighbour)
        if verdict is not None:
            self.verdicts[pair] = converse(verdict) if neighbour < word else verdict
        elif (old := self.verdicts.pop(pair, None)) and (notes := self.notes.pop(pair, None)):
            cells = (" ".join(notes.get(column, "").split()) for column in self.headings)
            self.comments.setdefault(pair, []).append("# " + "\t".join([*pair, old, *cells]))

    def rows(self) -> dict[Pair, Related]:
        """Every decision, both ways round. A rejected pair is `related`, with confidences of 0."""
        rows = [
            Related(*pair, "related", 0.0, 0.0, DECISION)
            if verdict == REJECTED
            else Related(*pair, verdict, float(verdict in SAME), 1.0, DECISION)
            for pair, verdict in self.verdicts.items()
        ]
        return {row[:2]: row for row in sorted([*rows, *map(Related.turned, rows)])}

    def is_commented_out(self, pair: Pair) -> bool:
        rows = (line.lstrip("# ").split("\t") for line in chain(*self.comments.values()))
        return pair not in self.verdicts and any(set(row[:2]) == set(pair) for row in rows)

    def add_note(self, pair: Pair, column: Column, note: str) -> None:
        notes = self.notes.setdefault(pair, {})
        kept = notes[column].split("; ") if column in notes else []
        notes[column] = "; ".join([*kept, *(x for x in note.split("; ") if x not in kept)])

    def add_remarks(self, other: "Decisions") -> None:
        """The notes and comments that this one lacks."""
        for pair in filter(self.verdicts.get, other.notes):
            for column, note in other.notes[pair].items():
                self.headings.setdefault(column, other.headings[column])
                self.add_note(pair, column, note)
        known = set(chain(*self.comments.values()))
        for pair, lines in other.comments.items():
            self.comments.setdefault(pair, []).extend(x for x in lines if x not in known)

    def text(self) -> str:
        lines = []
        for pair in sorted({_TOP, *self.verdicts, *self.comments}):
            lines += [f"{comment}\n" for comment in self.comments.get(pair, ())]
            if pair == _TOP:
                lines.append(as_tsv([[*COLUMNS, *self.headings.values()]]))
            elif pair in self.verdicts:
                notes = self.notes.get(pair)
                cells = [notes.get(column, "") for column in self.headings] if notes else []
                lines.append(as_tsv([[*map(saving.escaped, pair), self.verdicts[pair], *cells]]))
        return "".join(lines)


def capitalised(words: Collection[str]) -> dict[str, str]:
    """The words that their lower case stands for, by that."""
    found = sorted(word for word in words if not word.islower())
    return {word.lower(): word for word in found if word.lower() not in words}


def _speller(words: Collection[str]) -> Callable[[str], str]:
    """Case counts only to tell two of these words apart."""
    others = capitalised(known := set(words))
    return lambda x: (
        x if x in known else x.lower() if x.lower() in known else others.get(x.lower(), x)
    )


def read(path: Path, words: Collection[str] = ()) -> Decisions:
    """Spelt as in `words`. The file may be missing."""
    if not path.exists():
        return Decisions()
    spelt = _speller(words)
    rows, comments = _rows_and_comments(path)
    above, header, names, rows = find_header(rows, _OTHER_NAMES, COLUMNS)
    header = header or Row(0, names := list(COLUMNS))
    places = [names.index(name) for name in COLUMNS]
    for row in above:  # a title, or a row that was a comment there
        if row.cell(places[2]).lower() in VERDICTS:
            rows.append(row)
        else:
            comments[row.line] = "# " + " ".join(" ".join(row.cells).split())
    width = max(len(row.cells) for row in (header, *rows))
    timed = [n for n, name in enumerate(names) if name == _ANSWERED]
    titles = {n: column_name(header.cell(n)) for n in range(width) if n not in (*places, *timed)}
    others = {n: (x, sum(titles[m] == x for m in titles if m < n)) for n, x in titles.items()}
    sheet = Decisions(headings={column: header.cell(n) for n, column in others.items()})
    lines: dict[Pair, int] = {}
    for row in rows:
        if row.cell(places[2]) not in VERDICTS and _names(row) == _names(header):
            continue  # two files joined end to end repeat it
        word, neighbour, verdict = (saving.unescaped(as_word(row.cell(n))) for n in places)
        word, neighbour = spelt(word), spelt(neighbour)
        verdict = (verdict or row.cell(places[2])).lower()  # so that an invisible one is shown
        _check(f"{path}, line {row.line}", word, neighbour, verdict)
        first = lines.setdefault(pair := ordered(word, neighbour), row.line)
        if sheet.get(word, neighbour) not in (None, verdict):
            raise LexloomError(
                f"{path}, lines {first} and {row.line}: {word!r} and {neighbour!r} are "
                "decided in two ways. Delete one."
            )
        sheet.put(word, neighbour, verdict)
        for n in filter(row.cell, others):
            sheet.add_note(pair, others[n], saving.unescaped(row.cell(n)))
        for cell in map(row.cell, timed[:1]):
            with suppress(ValueError):  # a row that was added by hand has none
                answered = COPIED if cell == "no" else datetime.fromisoformat(cell).timestamp()
                sheet.answered[pair] = answered
    top = header.line or min(lines.values(), default=0)
    anchors = {line: pair for pair, line in lines.items()} | {top: _TOP}
    below = _END if top else _TOP
    for line in sorted({*anchors, *comments}, reverse=True):
        if line in comments:
            sheet.comments.setdefault(below, []).insert(0, comments[line])
        else:
            below = anchors[line]
    return sheet


def _rows_and_comments(path: Path) -> tuple[list[Row], dict[int, str]]:
    """The comments are by line."""
    rows, mark = list(read_rows(path)), separator(path)
    in_cells = {x.line + n + 1 for x in rows for n in range("".join(x.cells).count("\n"))}
    comments = {}
    for number, line in enumerate(read_lines(path), 1):
        if is_comment(line) and number not in in_cells:
            cells = line.strip().rstrip(mark).split(mark)
            is_row = any(cell.strip().lower() in VERDICTS for cell in cells[1:])
            comments[number] = ("\t" if is_row else mark).join(cells)
    for row in rows:
        if is_comment(row.cells[0]):  # a spreadsheet has put it in quotes
            comments[row.line] = "\t".join(row.cells).replace("\n", " ")
    return [row for row in rows if row.line not in comments], comments


def _names(row: Row) -> list[str]:
    return [column_name(cell).replace("neighbor", "neighbour") for cell in row.cells]


def _check(where: str, word: str, neighbour: str, verdict: str) -> None:
    if word.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        raise LexloomError(f"{where}: git has marked a conflict. Delete the marks.")
    if not (word and neighbour and verdict):
        raise LexloomError(
            f"{where}: expected a word, a neighbour and a relation, with tabs between them."
        )
    if verdict not in VERDICTS:
        hint = did_you_mean(verdict, VERDICTS)
        raise LexloomError(f"{where}: {verdict!r} is not a relation. {hint}")


@contextmanager
def editing(path: Path, words: Collection[str] = ()) -> Iterator[Decisions]:
    """The file as it is now, for one session at a time. It is then replaced whole."""
    with saving.lock(path):
        sheet = read(path, words)
        sheet.history = history = History(path)
        if path.exists():  # with what was changed by hand
            history.record_all(sheet.verdicts, path.stat().st_mtime)
        yield sheet
        saving.save(path, sheet.text())
        history.record_all(sheet.verdicts, path.stat().st_mtime)
        history.save()


def decide(
    path: Path, words: Collection[str], pair: Pair, old: str | None, new: str | None
) -> tuple[bool, Decisions]:
    """Whether the file still said `old`, and so took the change; and the file as it now is."""
    word, neighbour = map(_speller(words), map(as_word, pair))
    _check("The pair", word, neighbour, new or REJECTED)
    with editing(path, words) as sheet:
        if is_saved := sheet.get(word, neighbour) == old:
            sheet.put(word, neighbour, new)
    return is_saved, sheet
