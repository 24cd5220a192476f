"""For Solr: a synonym file with boosts, and the field type that reads them."""

import json
from collections.abc import Sequence
from typing import Any

from lexloom.lexicon.function_words import stock_analyser
from lexloom.lexicon.solr_syntax import escaped
from lexloom.search.rules import Rule, added, by_query, weak_words
from lexloom.search.stock import STOCK

_NEEDS = "# These rules need the field type that `lexloom export solr-field-type` gives.\n"
_BEFORE_RULES = ("lowercase", "possessive")
_ENGLISH: dict[str, Any] = {
    "name": "text_en",
    "filters": [
        {"name": "stop", "words": "lang/stopwords_en.txt", "ignoreCase": "true"},
        {"name": "lowercase"},
        {"name": "englishPossessive"},
        {"name": "keywordMarker", "protected": "protwords.txt"},
        {"name": "porterStem"},
    ],
}
_GENERAL: dict[str, Any] = {
    "name": "text_general",
    "filters": [
        {"name": "stop", "words": "stopwords.txt", "ignoreCase": "true"},
        {"name": "lowercase"},
    ],
}


def synonyms(rules: Sequence[Rule]) -> str:
    grouped, weak, lines = by_query(rules), weak_words(rules), [_NEEDS]
    for key in grouped:
        # Word by word, as Solr would require all the words of a phrase.
        words = [*((x, 1) for x in key.split() if x not in weak), *added(grouped, key)]
        boosted = (escaped(word) + f"|{weight}" * (weight < 1) for word, weight in words)
        lines.append(f"{escaped(key)} => {', '.join(boosted)}\n")
    return "".join(lines)


def field_type(language: str) -> str:
    """For the Schema API. It indexes as the language's stock type does."""
    stock = _ENGLISH if language == "en" else stock_analyser(language).get("solr")
    name, filters = (stock if stock and language in STOCK else _GENERAL).values()
    last = max(n for n, x in enumerate(filters, 1) if x["name"].lower().endswith(_BEFORE_RULES))
    early, late = filters[:last], filters[last:]
    stops = [x for x in early if x["name"] == "stop"]
    expand = [{"name": "synonymGraph", "synonyms": "synonyms.txt"}, {"name": "delimitedBoost"}]
    for_queries = [*(x for x in early if x not in stops), *expand, *stops, *late]
    tokenizer = {"tokenizer": {"name": "standard"}}
    kind = {
        "name": name,
        "class": "solr.TextField",
        "positionIncrementGap": "100",
        "synonymQueryStyle": "as_distinct_terms",
        "indexAnalyzer": tokenizer | {"filters": filters},
        "queryAnalyzer": tokenizer | {"filters": for_queries},
    }
    return json.dumps({"replace-field-type": kind}, indent=1) + "\n"
