"""Cross-validate the choices behind the change method `senses`, on a finished run on DWUG.

The score is chosen among its rivals, and the chance is fitted, on half of the words, 200 times.
"""

import argparse
from itertools import pairwise, product
from pathlib import Path

import numpy as np
from scipy.spatial.distance import jensenshannon

from lexloom.change import sense_shift
from lexloom.change.published import PublishedChange
from lexloom.change.scoring import correlation, cross_validated
from lexloom.change.uses import read_uses
from lexloom.contexts.table import read_words
from lexloom.encoder.store import TokenReader
from lexloom.files.artifacts import read_meta
from lexloom.sense_space.weights import LAYER
from lexloom.vectors.table import unit


def inputs(cache: Path, folder: Path, name: str) -> list[Path]:
    return [cache / x for x in read_meta(folder)["origin"]["inputs"][name]]


def describe(vectors: np.ndarray, later: np.ndarray) -> tuple[dict[str, float], float]:
    """The rival scores, and the novelty of the most lopsided sense."""
    forms, periods = [""] * len(later), later.astype(int)
    shifts = {
        x: sense_shift.measure(vectors, forms, periods, 2, likeness=x, usual_spread=1)
        for x in (0.65, 0.7, 0.75, 0.8)
    }
    apd = sense_shift.mean_distance(vectors, later)
    prt = 1 - unit(vectors[later].mean(0)) @ unit(vectors[~later].mean(0))
    scores = {"senses": shifts[0.7].score, "apd": apd, "prt": prt, "apd × √prt": apd * prt**0.5}
    scores["divergence"] = sense_shift.divergence(vectors, later)
    scores |= {f"shares at {x}": jensenshannon(*own.table.T) for x, own in shifts.items()}
    return scores, sense_shift.novelty(shifts[0.7].table).max()


def decisions(novel: np.ndarray, distance: np.ndarray, true: np.ndarray) -> float:
    grid = list(product(np.arange(1, 10.0), np.arange(1, 3, 0.05)))
    chances = np.array([sense_shift.chance_of(novel, distance, *x) for x in grid]).clip(0, 0.999)
    fits, lots, found = np.log(np.where(true, chances, 1 - chances)), np.random.default_rng(0), []
    for _ in range(200):
        seen, unseen = np.split(lots.permutation(len(true)), [len(true) // 2])
        said = chances[fits[:, seen].sum(1).argmax(), unseen] > 0.5
        found.append(2 * (said & true[unseen]).sum() / max(said.sum() + true[unseen].sum(), 1))
    return float(np.mean(found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    run, cache = PublishedChange(results := parser.parse_args().results), results / "cache"
    (step,) = inputs(cache, cache / read_meta(run.folder / "best")["parts"][0], "measures")
    (uses,) = inputs(cache, step, "uses")
    (words, bounds), later = read_words(uses), np.array([x.period == 2 for x in read_uses(uses)])
    with TokenReader(inputs(cache, step, "tokens"), [LAYER]) as reader:
        data = [(unit(reader.read(a, b)), later[a:b]) for a, b in pairwise(bounds)]
    scores, novel = zip(*(describe(*x) for x in data), strict=True)
    rivals = {x: {word: own[x] for word, own in zip(words, scores, strict=True)} for x in scores[0]}
    graded, binary = run.column("graded"), run.column("binary")
    for name, own in rivals.items():
        print(f"{name}: ρ {correlation(own, graded).value:.3f}")
    print(f"cross-validated ρ {cross_validated(list(rivals.values()), graded):.3f}")
    spread = np.median([sense_shift.spread(vectors) for vectors, _ in data])
    distance = np.array([rivals["apd"][word] for word in words]) / spread
    true = np.array([binary[word] for word in words], bool)
    print(f"cross-validated F1 {decisions(np.array(novel), distance, true):.3f}")
    chances = {row["word"]: row["chance"] for row in run.ranking("best")}
    for low, high in pairwise((0, 0.2, 0.5, 0.8, 1.01)):
        if band := [(x, binary[word]) for word, x in chances.items() if low <= x < high]:
            said, found = np.mean(band, 0)
            print(f"{len(band)} words with a mean chance of {said:.2f}: {found:.2f} changed")


if __name__ == "__main__":
    main()
