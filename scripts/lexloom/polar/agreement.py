"""How far one named axis agrees with people's ratings."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from lexloom.files.errors import LexloomError
from lexloom.polar.axes import find_axis
from lexloom.polar.ratings import Rated
from lexloom.polar.space import Space
from lexloom.statistics.correlation import bootstrap, spearman
from lexloom.statistics.splits import is_for_tuning
from lexloom.terminal.progress import notice
from lexloom.vectors.table import Matrix

Row = dict[str, Any]


def agreement(
    method: str, space: Space, vectors: Matrix, rated: Sequence[Rated], scales: Mapping[str, str]
) -> Iterator[Row]:
    """Spearman for each scale, on the words meant for tuning and on the others."""
    tuned = np.array([is_for_tuning(word.marked.word.lower()) for word in rated], bool)
    for scale, name in scales.items():
        ratings = np.array([word.values.get(scale, np.nan) for word in rated])
        if np.isnan(ratings).all():
            continue
        try:
            axis, sign = find_axis(name, space.axes, space.left_out)
        except LexloomError as error:
            notice(f"'{method}' gets no score for {scale}. {error}")
            continue
        values = (sign * (vectors - space.centre) @ space.weights[axis]).astype(np.float64)
        for split, part in (("untuned", ~tuned), ("tuned", tuned)):
            rows = part & ~np.isnan(ratings)
            if (figure := bootstrap(spearman, values[rows], ratings[rows])).value is not None:
                cell = {"method": method, "split": split, "subset": scale, "metric": "spearman"}
                yield cell | figure._asdict()


def headline(sizes: Mapping[str, int], scales: Sequence[str], rows: list[Row]) -> list[list[Any]]:
    """On the untuned words. `sizes` gives each method's number of axes."""
    found = {(x["method"], x["subset"]): x["value"] for x in rows if x["split"] == "untuned"}
    scored = [scale for scale in scales if any(scale == own for _, own in found)]
    table: list[list[Any]] = [["method", "axes", *scored, "mean"]]
    for method, size in sizes.items():
        values: list[Any] = [found.get((method, scale)) for scale in scored]
        mean = np.mean(values) if values and None not in values else None
        table.append([method, size, *(x and round(float(x), 4) for x in (*values, mean))])
    return table
