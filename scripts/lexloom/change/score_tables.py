"""The scores as tables."""

from collections.abc import Collection, Mapping
from typing import Any

from lexloom.statistics.correlation import Figure

Figures = Mapping[str, Mapping[str, Figure]]  # by method, then metric
_OTHERS = ("accuracy", "f1", "frequency_bias", "vector_length")


def rounded(*values: float | None) -> list[float | None]:
    return [None if value is None else round(value, 4) for value in values]


def headline(
    figures: Figures, scores: Mapping[str, Collection[str]], expected: set[str]
) -> list[list[Any]]:
    """`scored` counts the words behind Spearman, `missing` those that got no score."""
    rows: list[list[Any]] = [
        ["method", "spearman", "spearman_from", "spearman_to", "scored", "missing", *_OTHERS]
    ]
    for method, own in figures.items():
        value, low, high, scored = own["spearman"]
        missing = len(expected.difference(scores[method]))
        others = rounded(*(own[metric].value for metric in _OTHERS))
        rows.append([method, *rounded(value, low, high), scored, missing, *others])
    return rows


def long(figures: Figures) -> list[dict[str, Any]]:
    return [
        {"method": method, "split": "all", "subset": "all", "metric": metric, **figure._asdict()}
        for method, own in figures.items()
        for metric, figure in own.items()
        if figure.value is not None
    ]
