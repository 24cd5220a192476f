"""For OpenSearch and Elasticsearch, which have no weights in synonyms.

So each weight has an analyser that gives only the words of that weight, and a boosted clause.
"""

import json
from collections.abc import Sequence
from typing import Any

from lexloom.lexicon.solr_syntax import escaped
from lexloom.search.rules import WEIGHTS, Rule, added, by_query, weak_words

_TYPED = "lexloom_typed"
_MOST_CLAUSES = 1024  # Lucene refuses a query with more
_FILTERS = {
    "lexloom_possessive": {"type": "stemmer", "language": "possessive_english"},
    "lexloom_added": {"type": "keep_types", "types": ["SYNONYM"]},
    "lexloom_limit": {"type": "limit", "max_token_count": _MOST_CLAUSES // (len(WEIGHTS) + 1)},
    # A long query has enough words of its own, and each term costs time.
    "lexloom_few": {"type": "limit", "max_token_count": 16},
}


def files(rules: Sequence[Rule]) -> dict[str, str]:
    grouped = by_query(rules)
    filters: dict[str, Any] = {_TYPED: {"type": "stop", "stopwords": [*weak_words(rules)]}}
    chains, boosts = {_TYPED: [_TYPED]}, {_TYPED: 1.0}
    for weight in WEIGHTS:
        keys = [key for key in grouped if any(rule.weight == weight for rule in grouped[key])]
        words = (" ".join(x for x, y in added(grouped, key) if y == weight) for key in keys)
        lines = [f"{escaped(x)} => {escaped(y)}" for x, y in zip(keys, words, strict=True)]
        if lines:
            name = f"lexloom_{round(100 * weight)}"
            filters[name] = {"type": "synonym_graph", "lenient": True, "synonyms": lines}
            chains[name], boosts[name] = [name, "lexloom_added"], weight
    analysers = {name: _analyser(chain, boosts[name]) for name, chain in chains.items()}
    clauses = [
        {"match": {"{{field}}": {"query": "{{query}}", "analyzer": name, "boost": boost}}}
        for name, boost in boosts.items()
    ]
    contents = {
        "settings.json": {"analysis": {"analyzer": analysers, "filter": _FILTERS | filters}},
        "template.json": {"query": {"bool": {"should": clauses}}},
    }
    return {
        name: json.dumps(x, ensure_ascii=False, indent=1) + "\n" for name, x in contents.items()
    }


def _analyser(filters: list[str], weight: float) -> dict[str, Any]:
    """`english`, with the rules before stop words go and stems run different words together."""
    limit = "lexloom_few" if weight in WEIGHTS[-2:] else "lexloom_limit"
    chain = ["lexloom_possessive", "lowercase", *filters, "stop", "porter_stem", limit]
    return {"type": "custom", "tokenizer": "standard", "filter": chain}
