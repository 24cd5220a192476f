"""Accuracy against the cost of encoding, for models, windows and numbers of uses.

It takes a quarter of a run's untuned queries, with their synonyms as the only other words. A word's
vector is made as `best-vectors` makes it, and its neighbours are not ranked again.
"""

import argparse
import json
import time
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import torch
from matplotlib.figure import Figure
from timing import describe_machine

from lexloom.contexts.examples import Uses
from lexloom.contexts.marking import Marked
from lexloom.contexts.table import read_words
from lexloom.encoder import hub
from lexloom.encoder.engine import Engine
from lexloom.sense_space.engine import SenseEngine
from lexloom.sense_space.weights import shipped_file
from lexloom.settings.schema import PARAPHRASE_MPNET
from lexloom.statistics.splits import is_for_tuning
from lexloom.thesaurus.methods.whitened import whiten
from lexloom.thesaurus.published import FILES
from lexloom.thesaurus.scores.metrics import GOLD, measure
from lexloom.thesaurus.settings import IF_TRAINED
from lexloom.thesaurus.vectors.tokens import Block
from lexloom.vectors.neighbours import nearest
from lexloom.vectors.table import Matrix, WordVectors, unit

SMALL = "sentence-transformers/all-MiniLM-L6-v2"
WHOLE = 1000  # words on each side


class Point(NamedTuple):
    family: str
    label: str
    cost: float  # milliseconds of processor time a word
    score: float


class Trial:
    def __init__(self, results: Path) -> None:
        gold = json.loads(next(results.glob(f"cache/gold/wordnet-*/{GOLD}")).read_bytes())
        queries = [word for word in sorted(gold) if not is_for_tuning(word)][::4]
        self._gold = {word: gold[word] for word in queries}
        self.words = sorted({*queries}.union(*self._gold.values()))
        contexts = next(results.glob("cache/contexts/up-to-10-*"))
        uses = Uses(contexts, json.loads((results / "thesaurus" / FILES).read_bytes()))
        first = dict(zip(*read_words(contexts), strict=False))
        found = (uses.of(first[word] + np.arange(10)) for word in self.words)
        self._uses = [[Marked(x["text"], x["start"], x["end"]) for x in y] for y in found]

    def encode(self, engine: Engine, layers: list[int], count: int, side: int) -> tuple:
        """Words × uses × width, and the cost of a use. With no side, it is the word alone."""
        pairs = zip(self.words, self._uses, strict=True)
        spans = [
            x.near(side) if side else Marked.alone(word) for word, y in pairs for x in y[:count]
        ]
        engine.run(engine.windows(spans[:1]), 1, layers)  # it prepares its layers
        start = time.process_time()
        vectors = engine.run(engine.windows(spans), len(spans), layers).mean(0).numpy()
        cost = 1000 * (time.process_time() - start) / len(spans)
        return vectors.reshape(len(self.words), count, -1), cost

    def vectors(self, alone: Matrix, uses: list[Matrix]) -> Matrix:
        block = Block(np.concatenate(uses), np.cumsum([0, *map(len, uses)]))
        tokens = SimpleNamespace(words=self.words, blocks=lambda: [block])
        settings = {name: x for name, x in IF_TRAINED.items() if name != "rerank"}
        return whiten(tokens, WordVectors(self.words, alone[:, 0]), **settings)[0]

    def lists(self, vectors: Matrix, top: int = 100):
        return nearest(WordVectors(self.words, vectors - vectors.mean(0)), top, hubness=10)

    def score(self, vectors: Matrix) -> float:
        return measure(self.lists(vectors), self._gold)["MAP"].mean()


def frozen(trial: Trial) -> Iterator[Point]:
    cpu, base = torch.device("cpu"), hub.fetch(*PARAPHRASE_MPNET.values())
    for label, folder, layers in (
        ("MiniLM", hub.fetch(SMALL), [2, 3, 4, 5]),
        ("MPNet, 3 layers", base, [3]),
        ("MPNet, 7 layers", base, [3, 5, 7]),
    ):
        engine = Engine(folder, cpu, "int8")
        (alone, once), (uses, each) = (trial.encode(engine, layers, *x) for x in ((1, 0), (4, 3)))
        vectors = trial.vectors(alone, list(uses))
        yield Point("not trained", label, once + 4 * each, trial.score(vectors))
        if label == "MiniLM":  # a larger model would have to read all of these
            listed = len(np.unique(trial.lists(vectors, 10).neighbours)) / len(vectors)
            print(f"{listed:.0%} of the words are among some word's ten nearest by MiniLM")


def trained(trial: Trial) -> Iterator[Point]:
    folder = hub.fetch(*PARAPHRASE_MPNET.values())
    engine = SenseEngine(shipped_file("synonyms/english"), folder, torch.device("cpu"), "int8")
    (alone, once), (uses, each) = (trial.encode(engine, [0], *x) for x in ((1, 0), (10, 3)))

    def point(family: str, label: str, chosen: list[Matrix], each: float) -> Point:
        cost = once + each * np.mean(list(map(len, chosen)))
        return Point(family, label, cost, trial.score(trial.vectors(alone, chosen)))

    yield Point("uses", "alone", once, trial.score(alone[:, 0]))
    for count in (2, 4, 10):
        yield point("uses", f"{count} uses", list(uses[:, :count]), each)
    agreement = (unit(uses[:, 0]) * unit(uses[:, 1])).sum(1)
    counts = np.where(agreement > np.median(agreement), 2, 6)
    chosen = [x[:count] for x, count in zip(uses, counts, strict=True)]
    yield point("2 uses if they agree, else 6", "", chosen, each)
    for side, label in ((1, "1 word a side"), (WHOLE, "whole sentences")):
        uses, each = trial.encode(engine, [0], 4, side)
        yield point("4 uses, in other windows", label, list(uses), each)


def plot(points: list[Point], file: Path) -> None:
    axes = (figure := Figure((6.4, 4), layout="constrained")).subplots()
    for family in dict.fromkeys(x.family for x in points):
        _, labels, costs, scores = zip(*(x for x in points if x.family == family), strict=True)
        name = "trained, 3 words a side" if family == "uses" else family
        axes.plot(costs, scores, "o-" if family == "uses" else "o", label=name)
        for label, *place in zip(labels, costs, scores, strict=True):
            shift = 0, 6 if family == "uses" else -12
            axes.annotate(label, place, shift, textcoords="offset points", ha="center", size=8)
    axes.set(xscale="log", xlabel="milliseconds of processor time a word", ylabel="MAP")
    axes.margins(0.12)
    axes.legend(frameon=False, fontsize=8, loc="lower right")
    figure.savefig(file, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="of a run with ten uses of every word")
    parser.add_argument("figure", type=Path)
    options = parser.parse_args()
    trial = Trial(options.results)
    print(f"{describe_machine()}; {len(trial.words):,} words")
    points = [*trained(trial), *frozen(trial)]
    for point in points:
        print(f"{point.family}\t{point.label}\t{point.cost:.0f} ms\t{point.score:.1f}")
    plot(points, options.figure)


if __name__ == "__main__":
    main()
