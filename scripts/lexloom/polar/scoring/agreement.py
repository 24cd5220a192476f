"""How far a named axis, or a blend of them, agrees with people's ratings."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from lexloom.files.errors import LexloomError
from lexloom.polar.scoring.ratings import Rated
from lexloom.polar.spaces.blends import Blend, find_blend
from lexloom.polar.spaces.space import Space
from lexloom.statistics.correlation import Floats, bootstrap, spearman
from lexloom.statistics.headlines import Row
from lexloom.statistics.splits import is_for_tuning
from lexloom.terminal.progress import notice
from lexloom.vectors.table import Matrix

SENSE_COLUMNS = [
    *("method", "split", "scale", "rows", "with_sense", "without_sense"),
    *("gain_low", "gain_high", "pairs", "pairs_in_order"),
]


def find_scales(
    method: str, space: Space, rated: Sequence[Rated], scales: Mapping[str, str]
) -> dict[str, Blend]:
    """Those that have ratings, and axes in this space."""
    found = {}
    for scale, name in scales.items():
        if any(scale in word.values for word in rated):
            try:
                found[scale] = find_blend(name, space)
            except LexloomError as error:
                notice(f"'{method}' gets no score for {scale}. {error}")
    return found


def agreement(
    method: str, coordinates: Matrix, rated: Sequence[Rated], scales: Mapping[str, Blend]
) -> Iterator[Row]:
    """Spearman for each scale, on the words meant for tuning and on the others."""
    tuned = np.array(list(map(_is_tuned, rated)), bool)
    for scale, blend in scales.items():
        ratings = np.array([word.values.get(scale, np.nan) for word in rated])
        values = blend.values(coordinates).astype(np.float64)
        for split, part in (("untuned", ~tuned), ("tuned", tuned)):
            rows = part & ~np.isnan(ratings)
            if (figure := bootstrap(spearman, values[rows], ratings[rows])).value is not None:
                cell = {"method": method, "split": split, "subset": scale, "metric": "spearman"}
                yield cell | figure._asdict()


def sense_gains(
    method: str, meant: Matrix, alone: Matrix, rated: Sequence[Rated], scales: Mapping[str, Blend]
) -> Iterator[list[Any]]:
    """On the rows that name a sense: their coordinates with it, against those of the bare word."""
    for split in ("untuned", "all"):
        for scale, blend in scales.items():
            rows = [
                n
                for n, x in enumerate(rated)
                if x.names_sense and scale in x.values and (split == "all" or not _is_tuned(x))
            ]
            ratings = np.array([rated[n].values[scale] for n in rows])
            values, bare = (blend.values(x[rows]).astype(np.float64) for x in (meant, alone))
            gain = bootstrap(_gain, np.column_stack([values, bare]), ratings)
            if gain.value is not None:
                figures = (spearman(values, ratings), spearman(bare, ratings), gain.low, gain.high)
                ordered = _in_order([rated[n].marked.word for n in rows], values, ratings)
                share = round(float(ordered.mean()), 4) if len(ordered) else None
                rounded = (round(float(x or 0), 4) for x in figures)
                yield [method, split, scale, len(rows), *rounded, len(ordered), share]


def _is_tuned(word: Rated) -> bool:
    return is_for_tuning(word.marked.word.lower())


def _gain(both: Floats, ratings: Floats) -> Any:
    return spearman(both[..., 0], ratings) - spearman(both[..., 1], ratings)


def _in_order(words: Sequence[str], values: Floats, ratings: Floats) -> Any:
    """For two senses of a word that people rate differently, whether the values agree."""
    a, b = np.nonzero(np.equal.outer(words, words) & np.greater.outer(ratings, ratings))
    return values[a] > values[b]


def headline(sizes: Mapping[str, int], scales: Sequence[str], rows: list[Row]) -> list[list[Any]]:
    """On the untuned words. `sizes` gives each method's number of axes."""
    found = {(x["method"], x["subset"]): x["value"] for x in rows if x["split"] == "untuned"}
    scored = [scale for scale in scales if any((method, scale) in found for method in sizes)]
    table: list[list[Any]] = [["method", "axes", *scored, "mean"]]
    for method, size in sizes.items():
        values: list[Any] = [found.get((method, scale)) for scale in scored]
        mean = np.mean(values) if values and None not in values else None
        table.append([method, size, *(x and round(float(x), 4) for x in (*values, mean))])
    return table
