"""What the report shows of the polar branch."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from lexloom.contexts.marking import unmark
from lexloom.polar.published import PARITY, PROFILES, PublishedPolar

_MOST_SENTENCES = 12


def section(folder: Path, sentences: bool) -> dict[str, Any]:
    """Its sentences come from the settings, not from the corpus, so they are always shown."""
    run = PublishedPolar(folder)
    first, texts = run.choose_method(None), run.meta["settings"]["polar"]["sentences"]
    plots: dict[str, Any] = {
        method: defaultdict(lambda: defaultdict(list))
        for method in sorted(run.methods, key=lambda method: method != first)
    }
    for row in run.table(PROFILES).to_pylist():
        if row["sentence"] < _MOST_SENTENCES:
            plots[row["method"]][row["view"]][row["sentence"]].append(row)
    scores: dict[str, dict[str, Any]] = defaultdict(dict)
    for row in run.table("scores.parquet").to_pylist():
        if row["split"] == "untuned":
            scores[row["method"]][row["subset"]] = row
    return {
        "meta": run.meta,
        "sentences": list(map(unmark, texts)),
        "plots": plots,
        "headline": run.tsv("scores.tsv"),
        "scores": scores,
        "parity": run.tsv(PARITY),
    }
