"""What the report shows of the search branch."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from lexloom.published.standings import contest, standings
from lexloom.search.published import PublishedSearch
from lexloom.search.rules import WEAK, Rule, by_query
from lexloom.statistics.headlines import find

_MEASURE, _SHOWN, _EXAMPLES = "nDCG@10", 10, 6


def section(folder: Path, sentences: bool) -> dict[str, Any]:
    run = PublishedSearch(folder)
    table = standings(run.table("scores.parquet").to_pylist(), _MEASURE)
    tests = run.table("comparisons.parquet").to_pylist()
    grouped, forms = by_query(run.rules), defaultdict(list)
    examples: dict[str, dict[str, Rule]] = defaultdict(dict)
    for query, rules in grouped.items():
        forms[rules[0].headword].append(query)
    entries = []
    for word, queries in forms.items():
        rules = grouped[word if word in queries else queries[0]]
        data = {"rules": [[x.query, x.expansion, x.weight, x.kind] for x in rules]}
        entries.append({"word": word, "aliases": queries, "language": "en", "data": data})
    # The rules that most documents feel come first.
    for rule in sorted(run.rules, key=lambda x: (run.rarity(x.query) - 10 * x.strength, x)):
        if rule.query == rule.headword and len(examples[rule.kind]) < _EXAMPLES:
            examples[rule.kind].setdefault(rule.query, rule)
    return {
        "run": run,
        "examples": examples,
        "extremes": run.extremes(_SHOWN) if sentences else {},
        "standings": table,
        "contest": contest(
            run, table, _MEASURE, lambda x, y: find(tests, method=x, against=y, metric=_MEASURE)
        ),
        "entries": entries,
        "data": {"weak": WEAK},
    }
