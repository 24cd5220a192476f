"""The rules, and what they make of a query.

A rule adds its expansion to any query that has its word or phrase, at its weight. A rule from a
word to itself gives that word a lower weight than 1.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from lexloom.search.analysis import Analyser
from lexloom.search.index import Index, incidence

FILE = "rules.parquet"
WEAK = "weak"  # the kind of a rule from a word to itself
LOOSE = ("narrower", "related")  # the kinds whose words do not mean the same
# OpenSearch needs an analyser for each weight, so there are few.
WEIGHTS = (0.8, 0.6, 0.45, 0.3, 0.2, 0.12, 0.06, 0.02)
MARGIN = 0.85  # a rule scores at most this share of what its typed word would
LONGEST = 6  # words in a rule's phrase
SCHEMA = pa.schema(
    {
        "query": pa.string(),
        "expansion": pa.string(),
        "weight": pa.float64(),
        "kind": pa.string(),
        "headword": pa.string(),
        "strength": pa.float64(),
    }
)


class Rule(NamedTuple):
    query: str
    expansion: str
    weight: float
    kind: str
    headword: str  # of which `query` is a form
    strength: float  # how fully the expansion stands for the query, however common either is


def write_rules(rules: Iterable[Rule], folder: Path) -> None:
    columns = list(zip(*in_order(rules), strict=True)) or [()] * len(SCHEMA)
    pq.write_table(pa.table(columns, schema=SCHEMA), folder / FILE, compression="zstd")


def in_order(rules: Iterable[Rule]) -> list[Rule]:
    return sorted(rules, key=lambda x: (x.query, x.kind != WEAK, -x.weight, x.expansion))


def by_query(rules: Iterable[Rule]) -> dict[str, list[Rule]]:
    grouped = defaultdict(list)
    for rule in rules:
        grouped[rule.query].append(rule)
    return dict(grouped)


def protection(protected: Iterable[str], analyser: Analyser) -> Callable[[str], bool]:
    """Tells whether a rule's word or phrase has a protected word, in any form."""
    terms = {term for phrase in protected for term in analyser.terms_of(phrase)}
    return lambda query: bool(terms) and not terms.isdisjoint(analyser.terms_of(query))


def phrases(query: str, analyser: Analyser) -> Iterator[str]:
    """Each run of words that may have a rule."""
    words = analyser.words_of(query)
    for start in range(len(words)):
        for end in range(start + 1, min(start + LONGEST, len(words)) + 1):
            yield " ".join(words[start:end])


def firing(queries: Sequence[str], keys: Sequence[str], analyser: Analyser) -> sparse.csr_array:
    """Queries × rules: how often each fires. `keys` has each rule's word or phrase."""
    numbers = defaultdict(list)
    for number, key in enumerate(keys):
        numbers[key].append(number)
    fired = [[n for x in phrases(query, analyser) for n in numbers.get(x, ())] for query in queries]
    return incidence(fired, len(keys))


def changes(rules: Sequence[Rule], index: Index) -> sparse.csr_array:
    """Rules × terms: what each adds to a query's weights."""
    weights = np.array([x.weight - (x.kind == WEAK) for x in rules], np.float32)
    return sparse.diags_array(weights).tocsr() @ index.bags([x.expansion for x in rules])


def rewritten(queries: Sequence[str], rules: Sequence[Rule], index: Index) -> sparse.csr_array:
    """Queries × terms: the weights with which an engine searches."""
    fired = firing(queries, [x.query for x in rules], index.analyser)
    return index.bags(queries) + fired @ changes(rules, index)


def added(rules: dict[str, list[Rule]], phrase: str) -> list[tuple[str, float]]:
    """The words and weights of a phrase's rules. An engine lets these hide its words' own."""
    found = (
        rule for key in dict.fromkeys([*phrase.split(), phrase]) for rule in rules.get(key, ())
    )
    return [(word, rule.weight) for rule in found for word in rule.expansion.split()]


def weak_words(rules: Iterable[Rule]) -> dict[str, float]:
    return {rule.query: rule.weight for rule in rules if rule.kind == WEAK}
