"""One word's uses in DWUG's tables, to be annotated in the DURel tool."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from lexloom.files import artifacts
from lexloom.files.errors import LexloomError

Use = Mapping[str, Any]
_COLUMNS = (
    *("lemma", "pos", "date", "grouping", "identifier", "description", "context"),
    *("indexes_target_token", "indexes_target_sentence"),
)
_BREAK = re.compile("[\0-\x1f\x85\u2028\u2029]")  # whatever some reader ends a cell or a line at
_FORMULA = re.compile(r'[\s\0-\x1f"]*[=+@-]')  # a spreadsheet takes the quotes off a cell


def write_study(uses: Sequence[Use], folder: Path) -> None:
    """A folder in DWUG's layout, from uses that come word by word."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise LexloomError(f"{folder} exists, and may hold annotations. Name a new folder.")
    taken: set[str] = set()
    with artifacts.writing(folder) as partial:
        for word, rows in groupby(uses, lambda use: use["word"]):
            name = durel_name(word)
            while name.lower() in taken:  # "x-ray" and "x ray"; some disks ignore case too
                name += "_"
            taken.add(name.lower())
            own = [{**use, "word": name} for use in rows]
            artifacts.write_text(partial / "data" / name / "uses.csv", durel_uses(own))
            artifacts.write_text(partial / "clusters" / "opt" / f"{name}.csv", durel_clusters(own))


def durel_name(word: str) -> str:
    """DURel forbids spaces, commas and hyphens in a lemma. The result can also name a folder."""
    return re.sub(r'^\.|\.$|[\s\0-\x1f,\-/\\:*?"<>|]', "_", word)


def durel_uses(uses: Sequence[Use]) -> str:
    """`uses.csv`. Neither a column nor the order of the rows tells the induced sense."""
    return _table([_COLUMNS, *map(_row, _ordered(uses))])


def _row(use: Use) -> list[str]:
    context = _as_text(use["text"])
    shift = len(context) - len(use["text"])
    return [
        *(durel_name(use["word"]), use["pos"], "", "1", use["id"], use["document"], context),
        *(f"{use['start'] + shift}:{use['end'] + shift}", f"{shift}:{len(context)}"),
    ]


def durel_clusters(uses: Sequence[Use]) -> str:
    """The induced senses, as a file of `clusters/opt/`. DWUG's -1 stands for no sense."""
    rows = ([use["id"], -1 if use["sense"] is None else use["sense"]] for use in _ordered(uses))
    return _table([("identifier", "cluster"), *rows])


def _ordered(uses: Sequence[Use]) -> list[Use]:
    return sorted(uses, key=lambda use: str(use["id"]))


def _table(rows: Iterable[Sequence[object]]) -> str:
    """A space for each break keeps the offsets. DURel wants one for an empty cell too."""
    lines = ("\t".join(_BREAK.sub(" ", _as_text(x)) or " " for x in row) for row in rows)
    return "".join(f"{line}\n" for line in lines)


def _as_text(cell: object) -> str:
    """With an apostrophe, if a spreadsheet would run it as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else str(cell)
