"""Each method's scores by part of the benchmark, in per cent, and paired tests."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from lexloom.statistics.headlines import ENDS, Row, figure, find, in_full
from lexloom.statistics.means import estimate
from lexloom.substitution import metrics
from lexloom.substitution.instances import Instance
from lexloom.substitution.rankings import Ranking

Measured = dict[str, dict[str, float]]  # by metric, then id


def measure(instances: Sequence[Instance], ranking: Ranking, *, generated: bool) -> Measured:
    measured: Measured = defaultdict(dict)
    for instance in instances:
        words = list(ranking.get(instance.id, ()))
        found: Mapping[str, float | None] = {"GAP": metrics.gap(words, instance.gold)}
        if generated:
            found = metrics.generation(words, instance.gold)
        for metric, value in found.items():
            if value is not None:
                measured[metric][instance.id] = 100 * value
    return measured


def differences(one: Measured, other: Measured) -> Measured:
    shared = (metric for metric in one if metric in other)
    return {x: {number: one[x][number] - other[x][number] for number in one[x]} for x in shared}


def means(instances: Sequence[Instance], measured: Measured) -> Iterator[Row]:
    """For each split and part of speech, and for all."""
    parts = defaultdict(list)
    for instance in instances:
        for split in dict.fromkeys(["all", instance.split]):
            for subset in ("all", instance.pos):
                parts[split, subset].append(instance.id)
    for (split, subset), ids in sorted(parts.items()):
        for metric, values in measured.items():
            if own := [values[number] for number in ids if number in values]:
                mean = estimate(np.array(own))._asdict()
                yield {"split": split, "subset": subset, "metric": metric, **mean}


def headline(methods: Sequence[str], scores: list[Row], comparisons: list[Row]) -> list[list[Any]]:
    """On the test part, if the run has one."""
    split = "test" if any(row["split"] == "test" for row in scores) else "all"
    table: list[list[Any]] = [
        ["method", *(f"GAP{end}" for end in ENDS), *metrics.GENERATION, "split", "scored"]
    ]
    for method in methods:
        own = {"method": method, "split": split, "subset": "all"}
        gap, gain = find(scores, **own, metric="GAP"), find(comparisons, **own, metric="GAP")
        generation = [find(scores, **own, metric=metric) for metric in metrics.GENERATION]
        cells = [*in_full(gap, gain), *map(figure, generation)]
        count = (gap or generation[0]).get("n", 0)
        table.append([method, *(float(x) if x else None for x in cells), split, count])
    return table


def describe(instances: Sequence[Instance]) -> dict[str, Any]:
    """The statistics that the poster gives for each set."""
    return {
        "instances": len(instances),
        "candidates": sum(len(instance.candidates) for instance in instances),
        "substitutes": round(float(np.mean([len(instance.gold) for instance in instances])), 2),
    }
