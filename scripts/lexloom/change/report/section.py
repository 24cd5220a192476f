"""What the report shows of the change branch."""

from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from lexloom.change.evaluation.scoring import BASELINE, accuracy, paired
from lexloom.change.published import PublishedChange, Row
from lexloom.change.ranking.candidates import bare
from lexloom.change.report.entries import entries
from lexloom.published.standings import contest, default_first, standings
from lexloom.statistics.correlation import Floats, bootstrap, spearman

_MOST_LISTED = 1000
_MOST_METHODS = 12


def section(folder: Path, sentences: bool) -> dict[str, Any]:
    run = PublishedChange(folder)
    rankings = {method: run.ranking(method) for method in default_first(run)[:_MOST_METHODS]}
    tops = {method: rows[:_MOST_LISTED] for method, rows in rankings.items()}
    made, explanations = entries(run, rankings, tops, sentences)
    rows = run.table("scores.parquet").to_pylist()
    measures = [x for x in ("spearman", "accuracy") if any(row["metric"] == x for row in rows)]
    measure = next(iter(measures), "spearman")
    table, settings = standings(rows, measure), run.meta["settings"]["change"]
    is_named = settings["targets"] not in (None, "none")
    return {
        "meta": run.meta,
        "standings": table,
        "measure": measure,
        "contest": contest(run, table, measure, partial(_paired_test, run, measure)),
        "sweeps": run.tsv("sweeps.tsv"),
        "figures": [
            (file.name.rsplit(".", 2)[0], Markup(file.read_text(encoding="utf-8")))
            for file in sorted((folder / "figures").glob("*.svg"))
        ],
        "entries": made,
        "data": {
            "language": run.meta["settings"]["language"],
            "periods": [period["label"] for period in run.meta["periods"]],
            "neighbours": run.meta["neighbours"],
            "isPlanted": run.meta["source"] in ("planted", "demonstration"),
            "isListed": bool(settings["data"] if settings["targets"] == "auto" else is_named),
            "methods": list(rankings),
            "ranked": [len(rows) for rows in rankings.values()],
            "rankings": [list(map(_listed, rows)) for rows in tops.values()],
            "explanations": explanations,
        },
    }


def remarks(meta: Row) -> list[str]:
    """A screened method reads only the words that a quicker one ranks first."""
    steps = meta["settings"]["steps"]
    most = next((x["most_words"] for x in steps if x.get("most_words")), None)
    if not (most and any(x.get("screen_meaning") for x in steps)):
        return []
    return [
        f"It reads the uses of only {most:,} words: those that a quicker method, with word vectors "
        "trained on each period, ranks first. That method ranks all the others."
    ]


def _listed(row: Row) -> list[Any]:
    reason = row["reason"] if row["changed"] is not None else None
    return [bare(row["word"]), round(row["score"], 3), row["verdict"], row["flag"], reason]


def _paired_test(run: PublishedChange, measure: str, *methods: str) -> Row | None:
    """The difference in a measure, with the same words drawn for both methods."""
    gold, said = ("graded", "score") if measure == "spearman" else ("binary", "changed")
    known = {word: value for word, value in run.column(gold).items() if value is not None}
    answers = (
        dict.fromkeys(known, 1.0)
        if method == BASELINE
        else {x["word"]: float(x[said]) for x in run.ranking(method) if x[said] is not None}
        for method in methods
    )
    table, score = paired(known, *answers), spearman if measure == "spearman" else accuracy

    def difference(both: Floats, truth: Floats) -> Any:
        return score(both[..., 0], truth) - score(both[..., 1], truth)

    return bootstrap(difference, table[1:].T, table[0])._asdict()
