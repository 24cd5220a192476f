"""The thesaurus's tables and plots in the report."""

from collections import defaultdict
from functools import partial
from typing import Any

from lexloom.published.standings import Standings, contest, standings
from lexloom.statistics import plots
from lexloom.statistics.headlines import Row
from lexloom.statistics.means import estimate
from lexloom.statistics.splits import is_for_tuning
from lexloom.thesaurus.published import TRAININGS, Published
from lexloom.thesaurus.scores.metrics import measure
from lexloom.vectors.lists import from_table

Runs = dict[str, Published]  # by method
_MAP = "MAP (%)"
_PARTS = {
    ("untuned", "all"): "Untuned words",
    ("all", "all"): "All words",
    ("all", "high"): "The commoner half",
    ("all", "low"): "The rarer half",
}


def scores(runs: Runs, shown: list[str], words: list[Row]) -> dict[str, Any]:
    """The first table is the headline: of the untuned words, unless there are none."""
    run = runs[shown[0]]
    rows, comparisons = (run.table(f"{x}.parquet").to_pylist() for x in ("scores", "comparisons"))
    tables = {
        title: table
        for part, title in _PARTS.items()
        if (table := standings((x for x in rows if (x["split"], x["subset"]) == part), "MAP"))
    }
    headline = next(iter(tables.values()), {})
    split = "untuned" if _PARTS["untuned", "all"] in tables else "all"
    wanted = {"split": split, "subset": "all", "metric": "MAP"}
    return {
        "tables": tables,
        "contest": contest(run, headline, "MAP", partial(_paired_test, runs, words, split)),
        "comparisons": [row for row in comparisons if wanted.items() <= row.items()],
        "is_trained_on_wordnet": [x for x in run.methods if _has_trained_weights(runs[x])],
        "by_frequency": _frequency_plot(run, shown),
        "by_layer": _layer_plot(runs, headline),
    }


def _paired_test(runs: Runs, rows: list[Row], split: str, *methods: str) -> Row:
    """A run tests against its baseline, but which method is the runner-up shows only afterwards."""
    words = [row["word"] for row in rows]
    queries = (row for row in rows if split == "all" or not is_for_tuning(row["word"]))
    gold = {row["word"]: row["synonyms"] for row in queries if row["synonyms"]}
    first, second = (measure(from_table(runs[x].neighbours(), words), gold) for x in methods)
    return estimate(first["MAP"] - second["MAP"])._asdict()


def _has_trained_weights(run: Published) -> bool:
    steps = run.method_meta["settings"]["steps"]
    return any(x.get("shipped") or x.get("weights") or x["stage"] in TRAININGS for x in steps)


def _frequency_plot(run: Published, methods: list[str]) -> str | None:
    series = defaultdict(list)
    for row in run.table("by-frequency.parquet").to_pylist():
        if row["method"] in methods:
            point = plots.Point(max(row["frequency"], 1), row["value"], row["low"], row["high"])
            series[row["method"]].append(point)
    return plots.lines(series, "Occurrences in the corpus", _MAP, log_x=True) if series else None


def _layer_plot(runs: Runs, headline: Standings) -> str | None:
    """Methods that differ in their layer alone make one line. Without a line there is no plot."""
    lines: dict[str, dict[str, plots.Point]] = defaultdict(dict)
    for method, by_measure in headline.items():
        recipe, row = runs[method].method_meta["settings"], by_measure["MAP"]
        if len(layers := recipe["layers"]) == 1:
            point = plots.Point(layers[0], row["value"], row["low"], row["high"])
            lines[recipe["family"]][method] = point
    series = {}
    for points in lines.values():
        by_layer = sorted(points, key=lambda method: points[method].x)
        name = by_layer[0] if len(by_layer) == 1 else f"{by_layer[0]} … {by_layer[-1]}"
        series[name] = list(points.values())
    has_line = any(len({point.x for point in line}) > 1 for line in series.values())
    return plots.lines(series, "Layer", _MAP) if has_line else None
