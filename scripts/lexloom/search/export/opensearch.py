"""For OpenSearch and Elasticsearch, which have no weights in synonyms.

So each weight has an analyser that gives only the words of that weight, and a boosted clause.
"""

import json
from collections.abc import Sequence
from typing import Any

from lexloom.lexicon.solr_syntax import escaped
from lexloom.search.rules import WEIGHTS, Rule, added, by_query, weak_words
from lexloom.search.stock import STANDARD, STOCK, Filter

_TYPED = "lexloom_typed"
_MOST_CLAUSES = 1024  # Lucene refuses a query with more
_FILTERS = {
    "lexloom_added": {"type": "keep_types", "types": ["SYNONYM"]},
    "lexloom_limit": {"type": "limit", "max_token_count": _MOST_CLAUSES // (len(WEIGHTS) + 1)},
    # A long query has enough words of its own, and each term costs time.
    "lexloom_few": {"type": "limit", "max_token_count": 16},
}


def files(rules: Sequence[Rule], language: str) -> dict[str, str]:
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
    before, after, defined = _stock_filters(language)
    analysers = {name: _analyser([*before, *x, *after], boosts[name]) for name, x in chains.items()}
    clauses = [
        {"match": {"{{field}}": {"query": "{{query}}", "analyzer": name, "boost": boost}}}
        for name, boost in boosts.items()
    ]
    contents = {
        "settings.json": {
            "analysis": {"analyzer": analysers, "filter": defined | _FILTERS | filters}
        },
        "template.json": {"query": {"bool": {"should": clauses}}},
    }
    return {
        name: json.dumps(x, ensure_ascii=False, indent=1) + "\n" for name, x in contents.items()
    }


def _stock_filters(language: str) -> tuple[list[str], list[str], dict[str, Any]]:
    """Their names before and after the rules, and their definitions.

    The rules come before stop words go, and before stems run different words together.
    """
    stock, defined = STOCK.get(language, STANDARD), {}

    def named(kind: Filter) -> str:
        if isinstance(kind, str):
            return kind
        defined[name := f"lexloom_{kind.get('language', kind['type'])}"] = kind
        return name

    elision = {"type": "elision", "articles_case": True, "articles": stock.articles.split()}
    stop = {"type": "stop", "stopwords": f"_{stock.name}_"}
    stemmer = {"type": "stemmer", "name": stock.stemmer or stock.name}
    before = [elision, *stock.before] if stock.articles else stock.before
    after = [] if stock is STANDARD else [stop, *stock.after, stemmer]
    return list(map(named, before)), list(map(named, after)), defined


def _analyser(filters: list[str], weight: float) -> dict[str, Any]:
    limit = "lexloom_few" if weight in WEIGHTS[-2:] else "lexloom_limit"
    return {"type": "custom", "tokenizer": "standard", "filter": [*filters, limit]}
