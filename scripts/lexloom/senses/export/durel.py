"""One word's uses in DWUG's tables, to be annotated in the DURel tool."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Use = Mapping[str, Any]
_COLUMNS = (
    *("lemma", "pos", "date", "grouping", "identifier", "description", "context"),
    *("indexes_target_token", "indexes_target_sentence"),
)
_BREAK = re.compile("[\0-\x1f\x85\u2028\u2029]")  # whatever some reader ends a cell or a line at


def durel_name(word: str) -> str:
    """DURel forbids spaces, commas and hyphens in a lemma. The result can also name a folder."""
    return re.sub(r'^\.|\.$|[\s\0-\x1f,\-/\\:*?"<>|]', "_", word)


def durel_uses(uses: Sequence[Use]) -> str:
    """`uses.csv`. Neither a column nor the order of the rows tells the induced sense."""
    rows = (
        [
            *(durel_name(use["word"]), use["pos"], "", "1", use["id"], use["document"]),
            *(use["text"], f"{use['start']}:{use['end']}", f"0:{len(use['text'])}"),
        ]
        for use in _ordered(uses)
    )
    return _table([_COLUMNS, *rows])


def durel_clusters(uses: Sequence[Use]) -> str:
    """The induced senses, as a file of `clusters/opt/`. DWUG's -1 stands for no sense."""
    rows = ([use["id"], -1 if use["sense"] is None else use["sense"]] for use in _ordered(uses))
    return _table([("identifier", "cluster"), *rows])


def _ordered(uses: Sequence[Use]) -> list[Use]:
    return sorted(uses, key=lambda use: str(use["id"]))


def _table(rows: Iterable[Sequence[object]]) -> str:
    """A space for each break keeps the offsets. DURel wants one for an empty cell too."""
    return "".join("\t".join(_BREAK.sub(" ", str(x)) or " " for x in row) + "\n" for row in rows)
