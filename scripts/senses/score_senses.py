"""Score every method against a benchmark's senses, beside one sense a word."""

import json
from pathlib import Path

from lexloom.cache import stage
from lexloom.files import artifacts
from lexloom.senses.sampling.sample import CLUSTERS
from lexloom.senses.scoring import scores
from lexloom.senses.scoring.from_benchmark import GOLD
from lexloom.statistics.headlines import Row
from lexloom.statistics.scores import write_scores


def main(out: Path, sample: Path, clusters: list[Path], *, methods: list[str]) -> stage.Facts:
    meta, rows, comparisons = artifacts.read_meta(sample), list[Row](), list[Row]()
    if kind := meta.get("benchmark"):
        gold = json.loads((sample / GOLD).read_bytes())
        induced = (json.loads((folder / CLUSTERS).read_bytes()) for folder in clusters)
        found = dict(zip(methods, induced, strict=True))
        rows, comparisons = scores.score(kind, gold, found)
    write_scores(out, scores.headline(rows), rows, comparisons)
    return {"published": {"missing": meta.get("missing", [])}}


if __name__ == "__main__":
    stage.run(main)
