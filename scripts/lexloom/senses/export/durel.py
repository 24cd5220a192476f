"""One word's uses in DWUG's tables, to be annotated in the DURel tool."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.senses.drafting.tables import Row

_COLUMNS = (
    *("lemma", "pos", "date", "grouping", "identifier", "description", "context"),
    *("indexes_target_token", "indexes_target_sentence"),
)
_BREAK = re.compile("[\0-\x1f\x85\u2028\u2029]")  # whatever some reader ends a cell or a line at
_FORMULA = re.compile(r'[\s\0-\x1f"]*[=+@-]')  # a spreadsheet takes the quotes off a cell


def write_study(uses: Sequence[Row], folder: Path) -> None:
    """A folder in DWUG's layout, from uses that come word by word."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise LexloomError(f"{folder} exists, and may hold annotations. Name a new folder.")
    taken: set[str] = set()
    with artifacts.writing(folder) as partial:
        for word, rows in groupby(uses, itemgetter("word")):
            name = durel_name(word)
            while name.lower() in taken:  # "x-ray" and "x ray"; some disks ignore case too
                name += "_"
            taken.add(name.lower())
            # The order of the rows must not tell annotators the induced sense.
            by_id = sorted(rows, key=itemgetter("id"))
            clusters = [("identifier", "cluster"), *map(itemgetter("id", "sense"), by_id)]
            table = [_COLUMNS, *(_row(name, use) for use in by_id)]
            _write(table, partial / f"data/{name}/uses.csv")
            _write(clusters, partial / f"clusters/opt/{name}.csv")


def durel_name(word: str) -> str:
    """DURel forbids spaces, commas and hyphens in a lemma. The result can also name a folder."""
    return re.sub(r'^\.|\.$|[\s\0-\x1f,\-/\\:*?"<>|]', "_", word)


def _row(lemma: str, use: Row) -> list[str]:
    context = _as_text(use["text"])
    shift = len(context) - len(use["text"])
    return [
        *(lemma, use["pos"], "", "1", use["id"], use["document"], context),
        *(f"{use['start'] + shift}:{use['end'] + shift}", f"{shift}:{len(context)}"),
    ]


def _write(rows: Iterable[Sequence[object]], path: Path) -> None:
    """A space for each break keeps the offsets. DURel wants one for an empty cell too."""
    lines = ("\t".join(_BREAK.sub(" ", _as_text(x)) or " " for x in row) for row in rows)
    artifacts.write_text(path, "".join(f"{line}\n" for line in lines))


def _as_text(cell: object) -> str:
    """With an apostrophe before a formula. `as_tsv` would add quotes, which DURel does not read."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else str(cell)
