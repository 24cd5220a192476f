"""Scores against a gold standard. Words are matched by spelling, never by row."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lexloom.change.measures import Measure
from lexloom.statistics.correlation import Figure, Floats, bootstrap, spearman

Values = Mapping[str, float]
_SPLITS = 200


def paired(*tables: Values) -> Floats:
    """A row for each table, over the words that all have."""
    words = sorted(set.intersection(*map(set, tables)))
    return np.array([[table[word] for word in words] for table in tables], np.float64)


def correlation(predicted: Values, gold: Values) -> Figure:
    return bootstrap(spearman, *paired(predicted, gold))


def _accuracy(said: Floats, true: Floats) -> Any:
    return (said == true).mean(-1)


def _f1(said: Floats, true: Floats) -> Any:
    with np.errstate(invalid="ignore"):
        return 2 * (said * true).sum(-1) / (said + true).sum(-1)


def figures(
    measures: Mapping[str, Measure], graded: Values, binary: Values, frequency: Values
) -> dict[str, Figure]:
    """Frequency bias is the correlation of the score with `frequency`, that in period 2."""
    scores = {word: found.score for word, found in measures.items()}
    said = {word: float(x.changed) for word, x in measures.items() if x.changed is not None}
    return {
        "spearman": correlation(scores, graded),
        "accuracy": bootstrap(_accuracy, *paired(said, binary)),
        "f1": bootstrap(_f1, *paired(said, binary)),
        "frequency_bias": correlation(scores, frequency),
    }


def cross_validated(members: Sequence[Values], gold: Values) -> float | None:
    """What choosing the best of a sweep is worth: choose on half of the words, score the rest."""
    table = paired(gold, *members)
    truth, scores, half = table[0], table[1:], table.shape[1] // 2
    if half < 3:
        return None
    found, lots = [], np.random.default_rng(0)
    for _ in range(_SPLITS):
        seen, unseen = np.split(lots.permutation(len(truth)), [half])
        chosen = np.nan_to_num(spearman(scores[:, seen], truth[seen]), nan=-1).argmax()
        found.append(spearman(scores[chosen, unseen], truth[unseen]))
    return None if np.isnan(found).all() else float(np.nanmean(found))
