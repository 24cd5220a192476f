"""Draw a run's pairs for blind labelling; or, given the labels, say how many are right.

Labels are lines of word, word and label, with tabs. `benchmarks/labels/README.md` defines them.
"""

import argparse
import random
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pyarrow.compute as pc
from matplotlib.figure import Figure
from scipy.stats import binomtest

from lexloom.pairs.relations import Related
from lexloom.statistics.splits import is_for_tuning
from lexloom.thesaurus.export.choice import Limits, choose, with_defaults
from lexloom.thesaurus.published import Published

BANDS = (0.1, 0.3, 0.5, 0.7, 0.85, 1)
RIGHT = ("same", "near")
Labels = dict[tuple[str, ...], str]


def draw(rows: list[Related], count: int) -> list[Related]:
    return random.Random(0).sample(sorted(rows), min(count, len(rows)))


def share(rows: list[Related], labels: Labels) -> tuple[float, float, float]:
    test = binomtest(sum(labels[row[:2]] in RIGHT for row in rows), len(rows))
    return test.statistic, *test.proportion_ci()


def plot(points: list[tuple[float, ...]], file: Path) -> None:
    axes = (figure := Figure((4.4, 3.8), layout="constrained")).subplots()
    said, right, low, high, same = zip(*points, strict=True)
    axes.plot([0, 1], [0, 1], ":", color="grey")
    axes.plot(said, right, "o-", label="same or near, with 95% interval")
    axes.vlines(said, low, high)
    axes.plot(said, same, "s-", label="same")
    axes.set(xlabel="confidence", ylabel="share of pairs, as model-labelled")
    figure.legend(frameon=False, fontsize=8, loc="outside upper center", ncols=2)
    figure.savefig(file, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("labels", type=Path, nargs="?")
    parser.add_argument("--calibration", type=Path, metavar="PNG", help="by band of confidence")
    parser.add_argument("--method", default="best")
    parser.add_argument("--untuned", action="store_true", help="draw no pair with a tuned word")
    options = parser.parse_args()
    run = Published(options.results, options.method)
    if options.calibration:
        rows = run.relations(pc.field("confidence") > BANDS[0])
        rows = [x for x in rows if x.source != "inflection" and x.word < x.neighbour]
        groups = {
            f"{low} to {high}": [x for x in rows if low < x.confidence <= high]
            for low, high in pairwise(BANDS)
        }
    else:
        rows = list(choose(run, with_defaults(run, Limits())).values())
        groups = {"exported": [row for row in rows if row.word < row.neighbour]}
    samples = {}
    for name, group in groups.items():
        fair = [x for x in group if not (options.untuned and any(map(is_for_tuning, x[:2])))]
        samples[name] = draw(fair, 60 if options.calibration else 100)
    if not options.labels:
        for row in draw([x for sample in samples.values() for x in sample], len(rows)):
            print(*row[:2], sep="\t")
        return
    lines = (line.split("\t") for line in options.labels.read_text().splitlines())
    labels: Labels = {tuple(cells[:2]): cells[2] for cells in lines}
    points = []
    for name, sample in samples.items():
        found, right = Counter(labels[row[:2]] for row in sample), share(sample, labels)
        print(
            f"{name}: {len(groups[name]):,} pairs", dict(Counter(x.relation for x in groups[name]))
        )
        print("  {:.0%} ({:.0%} to {:.0%}) are right:".format(*right), dict(found))
        said = sum(row.confidence for row in sample) / len(sample)
        points.append((said, *right, found["same"] / len(sample)))
    if options.calibration:
        plot(points, options.calibration)


if __name__ == "__main__":
    main()
