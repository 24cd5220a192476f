"""For Querqy, which weighs by itself how rare a word is, and for engines that take no weights."""

import json
from collections.abc import Sequence

from lexloom.lexicon.solr_syntax import write_mapping, write_set
from lexloom.search.rules import WEAK, Rule, by_query

# The strength that each kind needs. A synonym has passed strict checks to be called one.
_SUREST = {
    "synonym": 0.4,
    "form": 0.5,
    **dict.fromkeys(("spelling", "compound", "unit", "abbreviation"), 0.7),
}


def querqy(rules: Sequence[Rule]) -> str:
    """For the Common Rules Rewriter, to which a colon would name a field."""
    fit = (x for x in rules if x.kind != WEAK and ":" not in x.query + x.expansion)
    blocks = (
        f"{key} =>\n" + "".join(f"  SYNONYM({x.strength:.2f}): {x.expansion}\n" for x in its)
        for key, its in by_query(fit).items()
    )
    return "\n".join(blocks)


def surest(rules: Sequence[Rule]) -> list[Rule]:
    """Without weights an expansion counts as much as the word, so it must mean the same."""
    return [x for x in rules if x.strength >= _SUREST.get(x.kind, 2)]


def _plain(rules: Sequence[Rule]) -> dict[str, list[str]]:
    return {key: [x.expansion for x in its] for key, its in by_query(rules).items()}


def elasticsearch(rules: Sequence[Rule]) -> str:
    return "".join(f"{write_mapping(*entry)}\n" for entry in _plain(rules).items())


def elasticsearch_api(rules: Sequence[Rule]) -> str:
    return write_set(_plain(rules))


def meilisearch(rules: Sequence[Rule]) -> str:
    """The body of `PUT indexes/NAME/settings/synonyms`."""
    entries = (_json({word: others})[1:-1] for word, others in _plain(rules).items())
    return "{\n" + ",\n".join(entries) + "\n}\n"


def typesense(rules: Sequence[Rule]) -> str:
    """The body of `PUT synonym_sets/NAME`."""
    items = ({"id": f"lexloom-{x}", "root": x, "synonyms": y} for x, y in _plain(rules).items())
    return '{"items": [\n' + ",\n".join(map(_json, items)) + "\n]}\n"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
