"""The stock analysers of OpenSearch and Elasticsearch, by language."""

from collections.abc import Sequence
from typing import Any, NamedTuple

Filter = str | dict[str, Any]


class Stock(NamedTuple):
    name: str
    stemmer: str | None = None  # the engine's, if it has another name
    endings: str | None = None  # about what it cuts, if Snowball has no stemmer like it
    articles: str = ""  # that it elides
    before: Sequence[Filter] = ("lowercase",)  # the filters before its stop words go
    after: Sequence[Filter] = ()  # and those between that and its stemmer


def _lowercase(language: str) -> dict[str, str]:
    return {"type": "lowercase", "language": language}


_SNOWBALL = {
    "cs": "czech", "da": "danish", "et": "estonian", "eu": "basque", "fi": "finnish",
    "hu": "hungarian", "hy": "armenian", "id": "indonesian", "lt": "lithuanian",
    "nb": "norwegian", "nn": "norwegian", "no": "norwegian", "ro": "romanian", "ru": "russian",
    "sv": "swedish",
}  # fmt: skip
_ROMANCE, _DIGITS = "[aeio]?s?", ("lowercase", "decimal_digit")
_DUTCH = ["fiets=>fiets", "bromfiets=>bromfiets", "ei=>eier", "kind=>kinder"]
_POSSESSIVE = {"type": "stemmer", "language": "possessive_english"}

STANDARD = Stock("standard")  # it has no stop words and no stemmer
STOCK = {code: Stock(name) for code, name in _SNOWBALL.items()} | {
    "ar": Stock("arabic", before=_DIGITS, after=["arabic_normalization"]),
    "bg": Stock("bulgarian", endings="(?:[иъ]?ят|ът|т[аое]|ите)?[аеиоя]?"),
    "ca": Stock("catalan", articles="d l m n s t"),
    "de": Stock(
        "german",
        "light_german",
        "(?:est|e[rn]|(?<=[bdfghklmnt])st)?(?:ern|e[mnrs]?|(?<=[bdfghklmnt])s)?",
        after=["german_normalization"],
    ),
    "el": Stock("greek", before=[_lowercase("greek")]),
    "en": Stock("english", before=[_POSSESSIVE, "lowercase"]),
    "es": Stock("spanish", "light_spanish", _ROMANCE),
    "fr": Stock(
        "french", "light_french", "e?r?e?e?[sx]?", "l m t qu n s j d c jusqu quoiqu lorsqu puisqu"
    ),
    "gl": Stock("galician", endings=_ROMANCE),
    "hi": Stock("hindi", before=[*_DIGITS, "indic_normalization", "hindi_normalization"]),
    "it": Stock(
        "italian",
        "light_italian",
        "[ih]?[aeio]?",
        "c l all dall dell nell sull coll pell gl agl dagl degl negl sugl un m t s v d",
    ),
    "lv": Stock("latvian", endings="(?:[aeiu]m?|iem|[aeiou]?s)?"),
    "nl": Stock("dutch", after=[{"type": "stemmer_override", "rules": _DUTCH}]),
    "pt": Stock("portuguese", "light_portuguese", _ROMANCE),
    "tr": Stock("turkish", before=["apostrophe", _lowercase("turkish")]),
}
