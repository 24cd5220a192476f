"""What the report shows of the search branch."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

from lexloom.pairs.listing import Exported, Pairs
from lexloom.published.formats import Exports, Format
from lexloom.published.standings import contest, standings
from lexloom.search.export.corrections import corrected
from lexloom.search.published import PublishedSearch
from lexloom.search.rules import WEAK, Rule, by_query
from lexloom.statistics.headlines import find

_MEASURE, _SHOWN, _EXAMPLES = "nDCG@10", 10, 6
_FORMATS = {
    "opensearch": Format(
        "opensearch", "All rules, with weights, for OpenSearch and Elasticsearch."
    ),
    "solr": Format("synonyms.txt", "All rules, with weights, for Solr."),
    "solr-field-type": Format("field-type.json", "The field type that those need."),
    "querqy": Format("rules.txt", "Weighted rules for Querqy."),
    "elasticsearch": Format("synonyms.txt", "The surest rules, as a plain file of synonyms."),
    "elasticsearch-api": Format("synonyms.json", "The same, for Elasticsearch’s synonyms API."),
    "meilisearch": Format("meilisearch.json", "The same, for Meilisearch."),
    "typesense": Format("typesense.json", "The same, for Typesense."),
}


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
        entries.append(
            {"word": word, "aliases": queries, "language": run.analyser.language, "data": data}
        )
    of_headwords = (rule for rule in run.rules if rule.query == rule.headword)
    for rule in sorted(of_headwords, key=partial(_how_little_felt, run)):
        if len(examples[rule.kind]) < _EXAMPLES:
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
        "pairs": Pairs(run.decisions_file(), (), "Search rules", "Weight", partial(_exported, run)),
        "exports": Exports("Search rules", "export", _FORMATS),
        "data": {"weak": WEAK, "language": run.analyser.language},
    }


def _how_little_felt(run: PublishedSearch, rule: Rule) -> float:
    """Least for a strong rule of a word that many documents have."""
    return run.idf.get(run.analyser.stem(rule.headword), 10.0) - 10 * rule.strength


def _exported(run: PublishedSearch) -> list[Exported]:
    pairs: dict[tuple[str, str], Rule] = {}
    for rule in corrected(run, None):
        pair = rule.headword, rule.headword if rule.kind == WEAK else rule.expansion
        if pair not in pairs or rule.query == rule.headword:
            pairs[pair] = rule
    listed = sorted(pairs.items(), key=lambda x: (x[1].kind == WEAK, _how_little_felt(run, x[1])))
    return [Exported(*pair, rule.kind, rule.weight, False) for pair, rule in listed]
