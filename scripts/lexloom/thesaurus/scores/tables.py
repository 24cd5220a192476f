"""Scores as tables for people: the headline table, and tables for papers."""

import re
from collections.abc import Sequence

from lexloom.statistics.headlines import ENDS, Row, figure, find, in_full
from lexloom.terminal.layout import aligned
from lexloom.thesaurus.scores.metrics import METRICS

Table = list[list[str]]


def headline(
    methods: Sequence[str], scores: Sequence[Row], comparisons: Sequence[Row], baseline: str
) -> Table:
    untuned = {"split": "untuned", "subset": "all", "metric": "MAP"}
    table = [["method", *METRICS, *(f"untuned_MAP{end}" for end in ENDS), "queries"]]
    for method in methods:
        whole = [find(scores, method=method, split="all", subset="all", metric=m) for m in METRICS]
        gain = find(comparisons, method=method, against=baseline, **untuned)
        held_out = in_full(find(scores, method=method, **untuned), gain)
        table.append([method, *map(figure, whole), *held_out, str(whole[0].get("n", 0))])
    return table


def for_terminal(rows: Sequence[dict[str, str]], baseline: str) -> str:
    """The rows of a `headline`, by the names of its columns."""
    plain, compared = ["method", *METRICS], any(row["untuned_MAP_gain"] for row in rows)
    table = [[*plain, "untuned MAP (95%)", *([f"vs {baseline}", "p"] if compared else [])]]
    for row in rows:
        interval = "{untuned_MAP} ({untuned_MAP_from} to {untuned_MAP_to})".format(**row)
        gain = row["untuned_MAP_gain"] and f"{float(row['untuned_MAP_gain']):+.2f}"
        untuned = interval if row["untuned_MAP_from"] else row["untuned_MAP"]
        test = [gain, row["untuned_MAP_p"]] if compared else []
        table.append([*(row[column] for column in plain), untuned, *test])
    return aligned(table)


def paper_table(rows: Sequence[str], scores: Sequence[Row]) -> Table:
    """A row is a method's name, or that with `:high` or `:low` for one half of the words."""
    table = [["method", *METRICS, "untuned MAP"]]
    cells = [*(("all", metric) for metric in METRICS), ("untuned", "MAP")]
    for row in rows:
        method, _, subset = row.partition(":")
        found = (
            find(scores, method=method, split=split, subset=subset or "all", metric=metric)
            for split, metric in cells
        )
        table.append([row, *(figure(score, style=".1f") for score in found)])
    return table


def as_latex(table: Table) -> str:
    """A plain `tabular`, with each column's best figure in bold."""
    header, *body = table
    best = [max(column, key=lambda x: float(x or 0)) for column in [*zip(*body, strict=True)][1:]]
    lines = [" & ".join(header) + r" \\ \hline"]
    for name, *figures in body:
        label = re.sub(r":(\w+)", r"$_{\\mathrm{\1}}$", name.replace("_", r"\_"))
        marked = (
            rf"\textbf{{{x}}}" if x == top else x for x, top in zip(figures, best, strict=True)
        )
        lines.append(" & ".join([label, *marked]) + r" \\")
    columns = "l" + "r" * len(best)
    return "\n".join([rf"\begin{{tabular}}{{{columns}}}", *lines, r"\end{tabular}", ""])
