"""Entries in the JSON of OASIS's DMLex 1.0."""

import json
from collections.abc import Sequence

from lexloom.senses.drafting.tables import Row
from lexloom.senses.export.articles import Article, articles, collocations


def dmlex(entries: Sequence[Row], language: str) -> str:
    found = list(articles(entries))
    under = (
        [{"ref": article.id, "role": "container"}, {"ref": phrase.id, "role": "subentry"}]
        for article in found
        for phrase in article.phrases
    )
    resource = {
        "title": "Entries drafted by Lexloom",
        "langCode": language,
        "entries": [_entry(x) for article in found for x in (article, *article.phrases)],
        "relations": [{"type": "subentrying", "members": members} for members in under],
    }
    return json.dumps(resource, ensure_ascii=False, indent=1) + "\n"


def _entry(article: Article) -> Row:
    return {
        "id": article.id,
        "headword": article.word,
        "partsOfSpeech": [article.pos],
        "inflectedForms": [{"text": form} for form in article.forms],
        "senses": [{"id": name, **_sense(sense)} for name, sense in article.numbered()],
    }


def _sense(sense: Row) -> Row:
    kind = {"definitionType": "draft"} if sense["draft"] else {}
    examples = [
        {"text": x["text"], "headwordMarkers": [{"startIndex": x["start"], "endIndex": x["end"]}]}
        | ({"sourceElaboration": x["document"]} if x["document"] else {})
        for x in sense["examples"]
    ]
    typical = [{"text": text, "labels": ["collocation", x]} for x, text in collocations(sense)]
    return {
        "indicator": sense.get("label", ""),
        "definitions": [{"text": sense["definition"], **kind}] if sense["definition"] else [],
        "examples": examples + typical,
    }
