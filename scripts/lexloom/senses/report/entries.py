"""An entry as `entry.js` draws it."""

from typing import Any

from lexloom.contexts.quotations import quotation
from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.senses.drafting.tables import Row, heading, is_flagged
from lexloom.senses.lookups.published import PublishedSenses
from lexloom.senses.scoring.benchmarks import lemma


def headword(run: PublishedSenses, word: str) -> str:
    return lemma(word) if run.meta["settings"]["senses"]["data"] else word


def shown_heading(sense: Row, sentences: bool) -> str:
    """A draft quotes the corpus."""
    return heading(sense if sentences or not sense["draft"] else sense | {"definition": None})


def shown_entry(run: PublishedSenses, entry: Row, sentences: bool) -> Row:
    def neighbour(near: Row) -> list[Any]:
        number = near["sense"] if run.sense_counts.get(near["word"], 0) > 1 else None
        return [headword(run, near["word"]), number, near["relation"]]

    def defined(sense: Row) -> Row:
        examples = list(map(quotation, sense["examples"])) if sentences else []
        return {"heading": shown_heading(sense, sentences), "examples": examples}

    def collocate(x: Row) -> list[Any]:
        return [x["word"], x["count"], round(x["log_dice"], 1), x["phrase"] * sentences]

    senses = [
        {name: sense[name] for name in ("sense", "pos", "share", "uses")}
        | {
            **defined(sense),
            "draft": sense["draft"] and sentences,
            "missing": is_flagged(sense) and sense["missing"],
            "neighbours": list(map(neighbour, sense["neighbours"])),
            "sketch": [
                [x["relation"], [*map(collocate, x["collocates"])]] for x in sense["sketch"]
            ],
        }
        for sense in entry["senses"]
    ]
    phrases = [
        {x: phrase[x] for x in ("phrase", "frequency")} | defined(phrase)
        for phrase in entry["phrases"]
    ]
    parts = [part | {"name": part["pos"] * (part["pos"] in CONTENT)} for part in entry["parts"]]
    return {
        "word": headword(run, entry["word"]),
        "pos": ", ".join(part["name"] for part in parts if part["name"]),
        "frequency": entry["frequency"],
        "counted": "in the corpus",
        "forms": entry["forms"],
        "aliases": [entry["word"]],
        "language": run.language,
        "data": {"spelling": entry["word"], "senses": senses, "parts": parts, "phrases": phrases},
    }
