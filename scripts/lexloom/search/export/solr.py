"""For Solr: a synonym file with boosts, and the field type that reads them."""

import json
from collections.abc import Sequence

from lexloom.lexicon.solr_syntax import escaped
from lexloom.search.rules import Rule, added, by_query, weak_words

_NEEDS = "# These rules need the field type that `lexloom export solr-field-type` gives.\n"


def synonyms(rules: Sequence[Rule]) -> str:
    grouped, weak, lines = by_query(rules), weak_words(rules), [_NEEDS]
    for key in grouped:
        # Word by word, as Solr would require all the words of a phrase.
        words = [*((x, 1) for x in key.split() if x not in weak), *added(grouped, key)]
        boosted = (escaped(word) + f"|{weight}" * (weight < 1) for word, weight in words)
        lines.append(f"{escaped(key)} => {', '.join(boosted)}\n")
    return "".join(lines)


def field_type(rules: Sequence[Rule]) -> str:
    """For the Schema API. It indexes as the stock `text_en` does."""
    stop = {"name": "stop", "words": "lang/stopwords_en.txt", "ignoreCase": "true"}
    plain = [{"name": "lowercase"}, {"name": "englishPossessive"}]
    stems = [{"name": "keywordMarker", "protected": "protwords.txt"}, {"name": "porterStem"}]
    expand = [{"name": "synonymGraph", "synonyms": "synonyms.txt"}, {"name": "delimitedBoost"}]
    tokenizer = {"tokenizer": {"name": "standard"}}
    kind = {
        "name": "text_en",
        "class": "solr.TextField",
        "positionIncrementGap": "100",
        "synonymQueryStyle": "as_distinct_terms",
        "indexAnalyzer": tokenizer | {"filters": [stop, *plain, *stems]},
        "queryAnalyzer": tokenizer | {"filters": [*plain, *expand, stop, *stems]},
    }
    return json.dumps({"replace-field-type": kind}, indent=1) + "\n"
