"""Function words: our own list for English, and Lucene's and Stopwords ISO's for the rest."""

import json
from functools import cache
from typing import Any

from lexloom.files.tree import ROOT
from lexloom.lexicon import casing

ANALYSERS = ROOT / "resources/languages/analysers.json"
_LISTED_AS = {"nb": "no", "nn": "no", "hbs": "hr"}
# The lists have these too, and nothing else tells them from function words.
_CONTENT_WORDS = {
    "es": "estado estados sentido sentidos",
    "fr": "gens",
    "ru": "человек жизнь говорил сказал сказала сказать кажется хорошо хороший лучше больше",
    "zh": "人",
}

# Many are WordNet nouns too: "in" (indium), "at", "who", "will".
_GROUPS = (
    "a an the this that these those each every either neither some any no all both few many much",
    "more most less least several such other another own same enough",
    "i me my mine myself you your yours yourself yourselves he him his himself one ones oneself",
    "she her hers herself it its itself we us our ours ourselves they them their theirs themselves",
    "who whom whose which what whoever whatever whichever when where why how whenever wherever",
    "somebody someone something anybody anyone anything nobody none nothing",
    "everybody everyone everything there here then than so too very also just only not yes",
    "about above across after against along amid among amongst around as at before behind below",
    "beneath beside besides between beyond by despite down during except for from in inside into",
    "like near of off on onto out outside over per since through throughout till to toward towards",
    "under underneath unlike until up upon versus via with within without",
    "and but or nor yet although because if though unless whereas whether while whilst",
    "am is are was were be been being have has had having do does did doing done",
    "can cannot could may might must ought shall should will would ll re ve",
    "two three four five six seven eight nine ten etc",
)
ENGLISH = frozenset(word for group in _GROUPS for word in group.split())


def as_listed(form: str, language: str) -> str:
    lower = casing.lower(form, language)
    return casing.without_accents(lower.casefold()) if language == "el" else lower


@cache
def stock_analyser(language: str) -> dict[str, Any]:
    """Lucene's stop words and Solr's filters, or nothing."""
    return dict(json.loads(ANALYSERS.read_bytes()).get(_LISTED_AS.get(language, language), {}))


@cache
def of(language: str) -> frozenset[str]:
    if language == "en":
        return ENGLISH
    return narrow(language) or wider(language)


@cache
def narrow(language: str) -> frozenset[str]:
    """Lucene's, if it has any."""
    listed = stock_analyser(language).get("stop_words", ())
    return frozenset(listed).difference(_CONTENT_WORDS.get(language, "").split())


@cache
def wider(language: str) -> frozenset[str]:
    """With more adverbs and numerals, but also with common nouns and verbs."""
    import stopwordsiso

    listed = stopwordsiso.stopwords(_LISTED_AS.get(language, language))
    return frozenset(listed).difference(_CONTENT_WORDS.get(language, "").split())
