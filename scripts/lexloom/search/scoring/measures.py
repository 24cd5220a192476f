"""Each query's scores, by trec_eval, and the tables of their means."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pytrec_eval

from lexloom.search.index import Index, Ranking
from lexloom.search.inputs.judgements import Judgement
from lexloom.search.scoring.baselines import PLAIN
from lexloom.search.weighing.model import Array
from lexloom.statistics.headlines import Row, figure, find
from lexloom.statistics.means import estimate

MEASURES = {"nDCG@10": "ndcg_cut_10", "recall@100": "recall_100"}
Scores = Mapping[str, Array]  # by measure, a figure for each query


def measure(judged: Sequence[Judgement], found: Iterable[Sequence[str]]) -> Scores:
    """`found` has the ids of each query's documents, the best first."""
    grades = {str(n): x.grades for n, x in enumerate(judged)}
    run = {str(n): {x: -float(rank) for rank, x in enumerate(ids)} for n, ids in enumerate(found)}
    scored = pytrec_eval.RelevanceEvaluator(grades, {"ndcg_cut.10", "recall.100"}).evaluate(run)
    return {
        name: np.array([scored.get(query, {}).get(key, 0.0) for query in grades])
        for name, key in MEASURES.items()
    }


def measure_rankings(judged: Sequence[Judgement], found: Iterable[Ranking], index: Index) -> Scores:
    return measure(judged, ([index.ids[n] for n in documents.tolist()] for documents, _ in found))


def tables(scores: Mapping[str, Scores]) -> tuple[list[Row], list[Row]]:
    """The means, and the paired tests: each against plain BM25, and `best` against each."""
    means, tests = [], []
    for method, metric in ((x, y) for x in scores for y in MEASURES):
        cell = {"method": method, "split": "all", "subset": "all", "metric": metric}
        means.append(cell | estimate(scores[method][metric])._asdict())
        for other in scores if method == "best" else [PLAIN]:
            if other != method:
                gains = scores[method][metric] - scores[other][metric]
                tests.append(cell | {"against": other} | estimate(gains)._asdict())
    return means, tests


def headline(means: Sequence[Row], tests: Sequence[Row]) -> list[list[Any]]:
    """The table for people: each score, its gain over plain BM25, and that gain's p."""
    lines: list[list[Any]] = [
        ["method", *(f"{x}{end}" for x in MEASURES for end in ("", "_gain_%", "_p"))]
    ]
    for method in dict.fromkeys(row["method"] for row in means):
        lines.append([method])
        for metric in MEASURES:
            plain = find(means, method=PLAIN, metric=metric)["value"]
            test = find(tests, method=method, against=PLAIN, metric=metric)
            gain = round(100 * test["value"] / plain, 1) if test and plain else ""
            score = figure(find(means, method=method, metric=metric), style=".3f")
            lines[-1] += [score, gain, figure(test, "p", ".2g")]
    return lines
