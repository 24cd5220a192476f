"""Fit the weights of the relations' checks to graded pairs, and write `checks.json`."""

import csv
import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from lexloom.encoder import hub
from lexloom.lexicon.wordnet_source import DOWNLOAD_TO, locate
from lexloom.thesaurus.methods.relations import ENTAILMENT, MULTILINGUAL_ENTAILMENT
from lexloom.thesaurus.relations.checks import lexicon, odds
from lexloom.thesaurus.relations.checks.entailment import entailment_odds
from lexloom.thesaurus.relations.pairs import Pairs
from lexloom.vectors.lists import NONE
from lexloom.vocabulary.table import Entry

FOLDER = Path(__file__).parents[1] / "resources" / "relations"
NEAR, MULTILINGUAL_NEAR = 0.5, 0.35  # a near-synonym counts for this share of a synonym


def fit(
    checks: odds.Checks, rows: NDArray[np.bool_], credit: NDArray[np.float64], counts: NDArray
) -> dict[str, float]:
    """A logistic regression on the checks that vary among these rows."""
    columns = {name: x[rows] for name, x in checks._asdict().items() if x[rows].any()}
    inputs = np.stack([np.ones(rows.sum()), *columns.values()], 1)

    def loss(weights: NDArray[np.float64]) -> float:
        logits = inputs @ weights
        return np.average(np.logaddexp(0, logits) - credit[rows] * logits, weights=counts[rows])

    weights = minimize(loss, np.zeros(inputs.shape[1]), tol=1e-8).x
    return dict(zip(["bias", *columns], weights.round(2).tolist(), strict=True))


def main() -> None:
    with (FOLDER / "graded.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    words = [(row["word"], row["neighbour"]) for row in rows]
    chances, counts = (np.array([float(x[name]) for x in rows]) for name in ("score", "stands_for"))
    is_same, is_near = (np.array([row["label"] == x for row in rows]) for x in ("same", "near"))
    credit, is_likely = is_same + NEAR * is_near, chances > odds.WORTH_CHECKING
    entries = [
        Entry(word, row["pos"], 1, 1, [], [], False)
        for row, pair in zip(rows, words, strict=True)
        for word in pair
    ]
    pairs = Pairs(*np.arange(len(entries)).reshape(-1, 2).T, len(entries))
    listed = lexicon.look_up(pairs, entries, wordnet := locate(None, DOWNLOAD_TO))
    shared = lexicon.shared_senses(pairs, entries, listed, wordnet)
    weights = {}
    entailed = entailment_odds(hub.fetch(*ENTAILMENT), words)
    for name, ways in {odds.ENGLISH: entailed, odds.WITHOUT: None}.items():
        alone, with_wordnet = (odds.check(words, chances, x, ways) for x in (0 * shared, shared))
        weights[name] = {
            # More of WordNet's synonyms were drawn, which matters where the weights cannot tell.
            "alone": fit(alone, is_likely, credit, counts),
            "wordnet": fit(with_wordnet, listed != NONE, credit, np.ones(len(rows))),
        }
    # Runs without the model have other classifiers. With no second opinion, theirs must stand.
    weights[odds.WITHOUT]["alone"] |= {"bias": 0, "classifier": 1}
    entailed = entailment_odds(hub.fetch(*MULTILINGUAL_ENTAILMENT), words)
    alone = odds.check(words, chances, 0 * shared, entailed)
    credit = is_same + MULTILINGUAL_NEAR * is_near
    weights[odds.MULTILINGUAL] = {"alone": fit(alone, is_likely, credit, counts), "wordnet": {}}
    (FOLDER / "checks.json").write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
