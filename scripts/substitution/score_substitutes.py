"""Score every method, test it against the baseline, and write the instances."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from lexloom.cache import stage
from lexloom.files.parquet import write_rows
from lexloom.statistics.scores import write_scores
from lexloom.substitution.benchmarks import scoring
from lexloom.substitution.benchmarks.instances import FILE, SCHEMA, read_instances
from lexloom.substitution.trained.pairs import dependency_words


def main(
    out: Path,
    instances: Path,
    rankings: list[Path],
    parses: Path | None = None,
    *,
    methods: list[str],
    generated: Sequence[str] = (),
    baseline: str = "context2vec",
) -> stage.Facts:
    targets = read_instances(instances)
    measured = {
        method: scoring.measure(targets, folder, generated=method in generated)
        for method, folder in zip(methods, rankings, strict=True)
    }
    scores = [{"method": x, **row} for x in methods for row in scoring.means(targets, measured[x])]
    comparisons = [
        {"method": method, "against": baseline, **row}
        for method in methods
        if method != baseline and baseline in methods
        for row in scoring.means(targets, scoring.differences(measured[method], measured[baseline]))
    ]
    write_scores(out, scoring.headline(methods, scores, comparisons), scores, comparisons)
    around = ([tag[:2] for tag in x] for x in dependency_words((x.marked for x in targets), parses))
    rows = [x._asdict() | {"dependency_words": y} for x, y in zip(targets, around, strict=True)]
    spans = pa.field("dependency_words", pa.list_(pa.list_(pa.int32())))
    write_rows(rows, SCHEMA.append(spans), out / FILE)
    counts = {"instances": len(targets), "candidates": sum(len(x.candidates) for x in targets)}
    substitutes = sum(len(x.gold) for x in targets) / len(targets)
    return {"published": counts | {"substitutes": round(substitutes, 2)}}


if __name__ == "__main__":
    stage.run(main)
