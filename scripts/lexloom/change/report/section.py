"""What the report shows of the change branch."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from markupsafe import Markup

from lexloom.change.published import PublishedChange, Row
from lexloom.workflow.published import WORDS

_MOST_WORDS = 1000
_MOST_METHODS = 12


def section(folder: Path, sentences: bool) -> dict[str, Any]:
    run = PublishedChange(folder)
    first = run.choose_method(None)
    shown = [first, *(method for method in run.methods if method != first)][:_MOST_METHODS]
    rankings = {method: run.ranking(method) for method in shown}
    tops = {
        method: [[x["word"], round(x["score"], 3), x["changed"]] for x in rows[:_MOST_WORDS]]
        for method, rows in rankings.items()
    }
    wanted = {word for rows in tops.values() for word, *_ in rows}
    words = (row for row in run.table(WORDS).to_pylist() if row["word"] in wanted)
    scores: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in run.table("scores.parquet").to_pylist():
        scores[row["method"]][row["metric"]] = row
    return {
        "meta": run.meta,
        "scores": scores,
        "sweeps": run.tsv("sweeps.tsv"),
        "figures": [
            (file.name.rsplit(".", 2)[0], Markup(file.read_text(encoding="utf-8")))
            for file in sorted((folder / "figures").glob("*.svg"))
        ],
        "data": {
            "periods": [period["label"] for period in run.meta["periods"]],
            "neighbours": run.meta["neighbours"],
            "planted": list(run.meta["planted"].items()),
            "ranked": len(rankings[first]),
            "rankings": list(tops.items()),
            "words": [_entry(row, sentences) for row in words],
        },
    }


def _entry(row: Row, sentences: bool) -> Row:
    for period in row["periods"]:
        period["examples"] = [
            [
                use["text"][: use["start"]],
                use["text"][use["start"] : use["end"]],
                use["text"][use["end"] :],
                " · ".join(filter(None, [use["date"], use["document"]])),
            ]
            for use in period["examples"]
            if sentences
        ]
    return row
