"""Choose the settings of search on all collections but one, and score them on that one.

The choice is by the sum of the mean gains in nDCG@10 and in recall, under Lexloom's own BM25.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from search_weights import fits

from lexloom.search.analysis import analyser
from lexloom.search.candidates.gathering import FILE
from lexloom.search.index import Index
from lexloom.search.inputs.judgements import read_judgements
from lexloom.search.rules import phrases, rewritten
from lexloom.search.scoring.measures import measure_rankings
from lexloom.search.weighing import model, selection

TRUSTS = (2, 20, 200)
LIMITS = [selection.Limits(*x) for x in product((0.08, 0.15), (4, 8), (0, 50, 100))]


def gains(results: Path, data: Path, weights: list[model.Coefficients]) -> np.ndarray:
    """Choices × measures, in per cent."""
    (documents,), (candidates,) = (
        results.glob(f"cache/{stage}/*/") for stage in ("index_documents", "rule_candidates")
    )
    index, judged = Index.load(documents), read_judgements(data)
    queries, table = [x.query for x in judged], pq.read_table(candidates / FILE)
    typed = {phrase for query in queries for phrase in phrases(query, analyser("en"))}
    table = table.filter([not typed.isdisjoint(x) for x in table["forms"].to_pylist()])
    choices = product((model.strengths(table, x) for x in weights), LIMITS)
    rules = [[], *(list(selection.select(table, x, index, limits)) for x, limits in choices)]
    scores = (
        measure_rankings(judged, index.search(rewritten(queries, x, index)), index) for x in rules
    )
    plain, *others = ([x.mean() for x in measures.values()] for measures in scores)
    return 100 * (np.array(others) / plain - 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, nargs="+", help="each named as its collection")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    options = parser.parse_args()
    weights, choices = fits(options.data, TRUSTS), list(product(TRUSTS, LIMITS))
    found = np.array(
        [gains(x, options.data / "retrieval" / x.name, weights) for x in options.results]
    )
    left_out = []
    for n, results in enumerate(options.results):
        best = np.delete(found, n, 0).sum((0, 2)).argmax()
        left_out.append(found[n, best])
        print(results.name, found[n, best].round(1), "with", *choices[best])
    print("mean", np.mean(left_out, 0).round(1))
    print("On all:", *choices[found.sum((0, 2)).argmax()])


if __name__ == "__main__":
    main()
