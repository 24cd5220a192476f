"""Tuning on the user's judgements, and an honest score for it."""

from collections.abc import Callable, Sequence

import pyarrow as pa

from lexloom.files.hashes import text_id
from lexloom.search.index import Index
from lexloom.search.inputs.judgements import Judgement
from lexloom.search.rules import Rule
from lexloom.search.scoring.trial import try_rules
from lexloom.search.weighing.model import Coefficients
from lexloom.search.weighing.training import fit, make_lists
from lexloom.statistics.headlines import Row

_FOLDS = 5
_TRUST = 10.0  # in the shipped coefficients, against the summed loss of the queries


def cross_validate(
    index: Index,
    candidates: pa.Table,
    queries: Sequence[Judgement],
    start: Coefficients,
    rules_by: Callable[[Coefficients], list[Rule]],
) -> tuple[Coefficients, list[Row]]:
    """The coefficients from all queries, and each query's trial by those from the other folds."""
    # Queries that an engine cannot tell apart stay in one fold.
    terms_of = index.analyser.terms_of
    fold_of = [text_id(" ".join(sorted(terms_of(x.query)))) % _FOLDS for x in queries]
    folds = {x: [n for n, y in enumerate(fold_of) if y == x] for x in sorted(set(fold_of))}
    lists = {}
    for fold, members in folds.items():
        judged = [(queries[n].query, _known(queries[n], index)) for n in members]
        if judged := [x for x in judged if x[1]]:
            lists[fold] = make_lists(index, candidates, judged, start)
    rows: dict[int, Row] = {}
    for fold, members in folds.items():
        others = [lists[x] for x in lists if x != fold]
        rules = rules_by(fit(others, start, _TRUST) if others else start)
        tried = try_rules([queries[n] for n in members], [1] * len(members), rules, index)
        rows |= zip(members, tried, strict=True)
    return fit(list(lists.values()), start, _TRUST), [rows[n] for n in sorted(rows)]


def _known(query: Judgement, index: Index) -> dict[int, int]:
    return {index.numbers[x]: grade for x, grade in query.grades.items() if x in index.numbers}
