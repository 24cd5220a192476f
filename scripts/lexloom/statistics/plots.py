"""Plots as inline SVG."""

import io
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

import matplotlib
from markupsafe import Markup
from matplotlib import ticker
from matplotlib.figure import Figure

_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#6b6257", "#b8a100", "#332288")
_MARKERS = "os^Dv"
_ACCENT = "#a4341f"
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "lexloom",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


class Point(NamedTuple):
    x: float
    value: float
    low: float | None
    high: float | None


def lines(
    series: Mapping[str, Sequence[Point]],
    x_label: str,
    y_label: str,
    *,
    log_x: bool = False,
    ticks: Sequence[str] | None = None,  # names for the places 0, 1, 2...
) -> Markup:
    """Values with their intervals, a line for each series. A series named 'best' stands out."""
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(5.6, 3.4), layout="constrained")
        axes = figure.subplots()
        styles = zip(series.items(), cycle(_COLOURS), cycle(_MARKERS), strict=False)
        for (name, points), colour, marker in styles:
            x, value, low, high = zip(*sorted(points, key=lambda point: point.x), strict=True)
            colour, width = (_ACCENT, 2.2) if name == "best" else (colour, 1.2)
            axes.plot(
                x, value, color=colour, marker=marker, markersize=4, linewidth=width, label=name
            )
            if None not in low:
                axes.vlines(x, low, high, color=colour, alpha=0.25, linewidth=2)
        if log_x:
            axes.set_xscale("log")
            axes.xaxis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
            axes.xaxis.set_major_formatter("{x:,.0f}")
            axes.xaxis.set_minor_formatter(ticker.NullFormatter())
        elif ticks:
            axes.set_xticks(range(len(ticks)), ticks)
        elif all(point.x % 1 == 0 for points in series.values() for point in points):
            axes.xaxis.set_major_locator(ticker.MaxNLocator(integer=True, min_n_ticks=1))
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.grid(axis="y", color="#e7e1d6")
        columns = 4 if max(map(len, series)) < 16 else 2
        figure.legend(loc="outside lower center", ncols=columns, frameon=False, fontsize=8)
        svg = io.StringIO()
        unsigned = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        figure.savefig(svg, format="svg", transparent=True, metadata=unsigned)
    return Markup(svg.getvalue()[svg.getvalue().index("<svg") :])
