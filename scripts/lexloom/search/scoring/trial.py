"""Trying rules on queries: what each finds before and after, and which rule made the difference."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa
from scipy import sparse

from lexloom.search.index import DEPTH, Index, Ranking
from lexloom.search.inputs.judgements import Judgement
from lexloom.search.rules import WEAK, Rule, by_query, changes, phrases, rewritten
from lexloom.search.scoring.measures import MEASURES, measure_rankings
from lexloom.search.weighing.model import Array
from lexloom.statistics.headlines import Row

MOST_QUERIES = 10_000  # of a log
EXPLAINED = 10  # the queries at each end whose rule is named
_PAGE = 10
SCHEMA = pa.schema(
    {
        "query": pa.string(),
        "count": pa.int64(),
        **dict.fromkeys(("found_before", "found", "unknown_before", "unknown"), pa.int32()),
        **dict.fromkeys((*MEASURES, "change"), pa.float64()),
        **dict.fromkeys(("rule_query", "rule_expansion"), pa.string()),
        "rule_weight": pa.float64(),
    }
)


def try_rules(
    queries: Sequence[Judgement], counts: Sequence[int], rules: Sequence[Rule], index: Index
) -> list[Row]:
    """A row for each query. Those of a log have no grades."""
    texts, grouped, analyser = [x.query for x in queries], by_query(rules), index.analyser
    depth = DEPTH if any(x.grades for x in queries) else _PAGE
    before = list(index.search(index.bags(texts), depth))
    after = list(index.search(weights := rewritten(texts, rules, index), depth))
    scores = measure_rankings(queries, after, index) if depth == DEPTH else {}
    moved, rows = _changes(queries, before, after, index), list[Row]()
    for n, text in enumerate(texts):
        unknown = {x for x in analyser.words_of(text) if index.term(x) < 0} - analyser.stop_words
        mended = {word for x in phrases(text, analyser) if x in grouped for word in x.split()}
        rows.append(
            {
                "query": text,
                "count": counts[n],
                "found_before": len(before[n][0][:_PAGE]),
                "found": len(after[n][0][:_PAGE]),
                "unknown_before": len(unknown),
                "unknown": len(unknown - mended),
                "change": moved[n],
                **{name: values[n] for name, values in scores.items()},
            }
        )
    order = np.argsort(moved * counts, kind="stable")
    for n in filter(moved.__getitem__, {*order[:EXPLAINED], *order[-EXPLAINED:]}):
        fired = [rule for phrase in phrases(texts[n], analyser) for rule in grouped.get(phrase, ())]
        rule = _cause(queries[n], before[n], weights[[n]], fired, index, moved[n] > 0)
        rows[n] |= {f"rule_{x}": getattr(rule, x) for x in ("query", "expansion", "weight")}
    return rows


def _changes(
    queries: Sequence[Judgement], before: Sequence[Ranking], after: Sequence[Ranking], index: Index
) -> Array:
    """In nDCG. Without grades: the share of the first page that is filled, or else pushed out."""
    if any(x.grades for x in queries):
        measure = partial(measure_rankings, queries, index=index)
        return measure(after)["nDCG@10"] - measure(before)["nDCG@10"]
    pages = ((set(x[:_PAGE]), set(y[:_PAGE])) for (x, _), (y, _) in zip(before, after, strict=True))
    return np.array([(len(new) - len(old) or -len(old - new)) / _PAGE for old, new in pages])


def _cause(
    query: Judgement,
    before: Ranking,
    weights: sparse.csr_array,
    fired: list[Rule],
    index: Index,
    has_gained: bool,
) -> Rule:
    """The rule without which most of the change is gone; of equals, the heaviest."""
    fired = sorted(fired, key=lambda rule: (rule.kind == WEAK, -rule.weight))
    without = list(index.search(weights[[0] * len(fired)] - changes(fired, index)))
    left = _changes([query] * len(fired), [before] * len(fired), without, index)
    return fired[int(left.argmin() if has_gained else left.argmax())]
