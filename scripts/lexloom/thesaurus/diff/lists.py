"""Words whose first neighbours differ. This is all that a method without relations can tell."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from lexloom.terminal.layout import columns
from lexloom.terminal.moves import Moves, Row

TOP = 10  # as many as a look-up shows


def changed(old: pa.Table, new: pa.Table, words: Collection[str]) -> Moves:
    """Of `words`. A move at the head of a list counts far more than one from tenth to eleventh."""
    rows = defaultdict[str, Row](lambda: {"new": [], "lost": []})
    size = defaultdict[str, float](float)
    for kind, table, other in (("new", new, old), ("lost", old, new)):
        first = table.filter(pc.field("rank") <= TOP)
        joined = other.join(first, ["word", "neighbour"], join_type="right outer", left_suffix="*")
        ranks = joined.sort_by("rank").select(["word", "neighbour", "rank", "rank*"])
        for word, neighbour, near, far in zip(*ranks.to_pydict().values(), strict=True):
            if word in words and (far is None or far > TOP):
                before, after = (far, near) if kind == "new" else (near, far)
                rows[word][kind].append({"word": neighbour, "old_rank": before, "new_rank": after})
                size[word] += 1 / near - (1 / far if far else 0)
    return Moves([{"word": x} | rows[x] for x in sorted(rows, key=lambda x: (-size[x], x))], _lines)


def _lines(rows: Sequence[Row]) -> list[str]:
    def words(moved: Sequence[Row], sign: str) -> str:
        return f"{sign} {', '.join(x['word'] for x in moved)}  " if moved else ""

    return columns([[x["word"], words(x["new"], "+") + words(x["lost"], "-")] for x in rows])
