"""What the report shows of the change branch."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from markupsafe import Markup

from lexloom.change.display import explanation
from lexloom.change.published import PublishedChange, Row
from lexloom.workflow.published import WORDS

_MOST_WORDS = 1000
_MOST_METHODS = 12


def section(folder: Path, sentences: bool) -> dict[str, Any]:
    run = PublishedChange(folder)
    first = run.choose_method(None)
    shown = [first, *(method for method in run.methods if method != first)][:_MOST_METHODS]
    reasons: dict[str, int] = {}  # most words share theirs
    rankings = {method: run.ranking(method) for method in shown}
    tops = {
        method: [
            [x["word"], round(x["score"], 3), x["changed"], _explained(x, meaning, reasons)]
            for x in rows[:_MOST_WORDS]
        ]
        for method, rows in rankings.items()
        for meaning in [run.meaning(method)]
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
            "explanations": list(reasons),
            "senses": [[x, _senses(run.senses(x), sentences)] for x in shown],
            "words": [_entry(row, sentences) for row in words],
        },
    }


def _explained(row: Row, meaning: Row, known: dict[str, int]) -> int:
    return known.setdefault(explanation(row, meaning), len(known))


def _senses(by_word: dict[str, list[Row]], sentences: bool) -> list[tuple[str, list[Row]]]:
    for sense in (x for senses in by_word.values() for x in senses):
        sense["example"] = _parts(sense["example"]) if sentences else None
    return list(by_word.items())


def _entry(row: Row, sentences: bool) -> Row:
    for period in row["periods"]:
        period["examples"] = [_parts(use) for use in period["examples"] if sentences]
    return row


def _parts(use: Row) -> list[str]:
    text, start, end = use["text"], use["start"], use["end"]
    source = " · ".join(filter(None, [use["date"], use["document"]]))
    return [text[:start], text[start:end], text[end:], source]
