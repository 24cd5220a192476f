"""Scores as tables for people: the headline table, and tables for papers."""

import re
from collections.abc import Sequence

from lexloom.thesaurus.metrics import METRICS
from lexloom.thesaurus.scoring import Row

Table = list[list[str]]


def _find(rows: Sequence[Row], **wanted: str) -> Row:
    return next((row for row in rows if wanted.items() <= row.items()), {})


def _figure(row: Row, column: str = "value", style: str = ".2f") -> str:
    return "" if row.get(column) is None else format(row[column], style)


def headline(
    methods: Sequence[str], scores: Sequence[Row], comparisons: Sequence[Row], baseline: str
) -> Table:
    untuned = {"split": "untuned", "subset": "all", "metric": "MAP"}
    ends = ["", "_from", "_to", "_gain", "_p"]
    table = [["method", *METRICS, *(f"untuned_MAP{end}" for end in ends), "queries"]]
    for method in methods:
        whole = [_find(scores, method=method, split="all", subset="all", metric=m) for m in METRICS]
        held_out = _find(scores, method=method, **untuned)
        gain = _find(comparisons, method=method, against=baseline, **untuned)
        table.append(
            [
                method,
                *map(_figure, whole),
                *(_figure(held_out, column) for column in ("value", "low", "high")),
                _figure(gain),
                _figure(gain, "p", ".2g"),
                str(whole[0].get("n", 0)),
            ]
        )
    return table


def paper_table(rows: Sequence[str], scores: Sequence[Row]) -> Table:
    """A row is a method's name, or that with `:high` or `:low` for one half of the words."""
    table = [["method", *METRICS, "untuned MAP"]]
    cells = [*(("all", metric) for metric in METRICS), ("untuned", "MAP")]
    for row in rows:
        method, _, subset = row.partition(":")
        found = (
            _find(scores, method=method, split=split, subset=subset or "all", metric=metric)
            for split, metric in cells
        )
        table.append([row, *(_figure(score, style=".1f") for score in found)])
    return table


def as_tsv(table: Table) -> str:
    return "".join("\t".join(row) + "\n" for row in table)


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
