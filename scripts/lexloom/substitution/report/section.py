"""What the report shows of the substitution branch."""

from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any

from lexloom.files.hashes import text_id
from lexloom.substitution.instances import FILE
from lexloom.substitution.published import PublishedSubstitution
from lexloom.substitution.rankings import read_ranking

_EXAMPLES, _CANDIDATES = 12, 6
Row = dict[str, Any]


def section(folder: Path, sentences: bool) -> dict[str, Any]:
    run = PublishedSubstitution(folder)
    scores: dict[str, dict[str, dict[str, Row]]] = defaultdict(lambda: defaultdict(dict))
    for row in run.table("scores.parquet").to_pylist():
        if row["subset"] == "all":
            scores[row["split"]][row["method"]][row["metric"]] = row
    for row in run.table("comparisons.parquet").to_pylist():
        if row["subset"] == "all":
            scores[row["split"]][row["method"]]["gain"] = row
    rows = run.table(FILE).to_pylist(maps_as_pydicts="strict") if sentences else []
    shown = sorted(rows, key=lambda row: (not row["gold"], text_id(row["id"])))[:_EXAMPLES]
    for method in run.methods:
        ranking = read_ranking([folder / run.choose_method(method)])
        for row in shown:
            row.setdefault("ranked", {})[method] = list(ranking[row["id"]])[:_CANDIDATES]
    return {
        "meta": run.meta,
        "is_demonstration": run.is_demonstration,
        "scores": dict(sorted(scores.items(), key=lambda item: item[0] != "test")),
        "examples": [row | {"parts": _parts(row)} for row in shown],
    }


def _parts(row: Row) -> list[tuple[str, str]]:
    """The sentence, cut at the target and at its dependency-words."""
    roles = dict.fromkeys(map(tuple, row["dependency_words"]), "dependency")
    roles[row["start"], row["end"]] = "target"
    cuts = sorted({0, len(row["text"]), *(place for span in roles for place in span)})
    return [(row["text"][start:end], roles.get((start, end), "")) for start, end in pairwise(cuts)]
