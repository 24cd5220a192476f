"""Draw a run's pairs for blind labelling; or, given the labels, say how many are right.

Labels are lines of word, tab, word, tab, `yes` or `no`.
"""

import argparse
import random
from itertools import pairwise
from pathlib import Path

import pyarrow.compute as pc
from matplotlib.figure import Figure
from scipy.stats import binomtest

from lexloom.statistics.splits import is_for_tuning
from lexloom.thesaurus.export.choice import Limits, choose, with_defaults
from lexloom.thesaurus.published import Published
from lexloom.thesaurus.relations.table import Related

BANDS = (0.1, 0.3, 0.5, 0.7, 0.85, 1)
Labels = dict[tuple[str, ...], bool]


def draw(rows: list[Related], count: int) -> list[Related]:
    return random.Random(0).sample(sorted(rows), min(count, len(rows)))


def share(rows: list[Related], labels: Labels) -> tuple[float, float, float]:
    test = binomtest(sum(labels[row[:2]] for row in rows), len(rows))
    return test.statistic, *test.proportion_ci()


def plot(points: list[tuple[float, ...]], file: Path) -> None:
    axes = (figure := Figure((4.4, 3.8), layout="constrained")).subplots()
    said, right, low, high, listed = zip(*points, strict=True)
    axes.plot([0, 1], [0, 1], ":", color="grey", label="perfect calibration")
    axes.plot(said, right, "o-", label="model-labelled as the same, with 95% interval")
    axes.vlines(said, low, high)
    axes.plot(said, listed, "s-", label="synonyms in WordNet")
    axes.set(xlabel="confidence", ylabel="share of pairs")
    axes.legend(frameon=False, fontsize=8)
    figure.savefig(file, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("labels", type=Path, nargs="?")
    parser.add_argument("--calibration", type=Path, metavar="PNG", help="by band of confidence")
    parser.add_argument("--method", default="best")
    options = parser.parse_args()
    run, method = Published(options.results), options.method
    if options.calibration:
        rows = run.relations(method, pc.field("confidence") > BANDS[0])
        rows = [row for row in rows if row.source != "inflection"]
        rows = [x for x in rows if x.word < x.neighbour and not any(map(is_for_tuning, x[:2]))]
        groups = {
            f"{low} to {high}": [x for x in rows if low < x.confidence <= high]
            for low, high in pairwise(BANDS)
        }
    else:
        rows = list(choose(run, method, with_defaults(run, method, Limits())).values())
        groups = {"exported": [row for row in rows if row.word < row.neighbour]}
    samples = {name: draw(own, 60 if options.calibration else 200) for name, own in groups.items()}
    if not options.labels:
        for row in draw([x for own in samples.values() for x in own], len(rows)):
            print(*row[:2], sep="\t")
        return
    lines = (line.split("\t") for line in options.labels.read_text().splitlines())
    labels: Labels = {tuple(cells[:2]): cells[2] == "yes" for cells in lines}
    gold, points = run.column("synonyms"), []
    for name, sample in samples.items():
        print(f"{name}: {len(groups[name]):,} pairs")
        for source in (None, *sorted({row.source for row in sample})):
            own = [row for row in sample if source in (None, row.source)]
            count = sum(source in (None, row.source) for row in groups[name])
            right = "{:.1%} ({:.1%} to {:.1%})".format(*share(own, labels))
            print(f"  {source or 'all'}: {count:,}; of {len(own)} labelled, {right} are right")
        said = sum(row.confidence for row in sample) / len(sample)
        listed = sum(x.neighbour in gold[x.word] for x in groups[name]) / len(groups[name])
        points.append((said, *share(sample, labels), listed))
        print(f"  mean confidence {said:.2f}; in the gold {listed:.1%}")
    if options.calibration:
        plot(points, options.calibration)


if __name__ == "__main__":
    main()
