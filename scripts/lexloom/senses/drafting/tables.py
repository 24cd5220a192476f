"""The published tables of a method. They are sorted by word, so a look-up reads little."""

from typing import Any

import pyarrow as pa

from lexloom.contexts.marking import Marked

Row = dict[str, Any]
ENTRIES, USES = "entries.parquet", "uses.parquet"
GROUP_WORDS = 128
FLAGGED = 0.3  # the chance of a gap in the dictionary, from which a sense is listed
_TEXT, _COUNT, _SCORE = pa.string(), pa.int64(), pa.float64()
_PLACE = {"text": _TEXT, "start": _COUNT, "end": _COUNT, "document": _TEXT}
_NEIGHBOUR = {"word": _TEXT, "sense": _COUNT, "score": _SCORE, "relation": _TEXT}
_COLLOCATES = pa.list_(
    pa.struct({"word": _TEXT, "log_dice": _SCORE, "count": _COUNT, "phrase": _TEXT})
)
_DEFINED = {"pos": _TEXT, "definition": _TEXT, "source": _TEXT}
_EXAMPLES = pa.list_(pa.struct(_PLACE))
_SENSE = {
    "sense": _COUNT,
    "share": _SCORE,
    "frequency": _COUNT,
    "uses": _COUNT,
    "label": _TEXT,
    "renamed": pa.bool_(),
    **_DEFINED,
    "also": _TEXT,
    "draft": pa.bool_(),
    "missing": _SCORE,
    "neighbours": pa.list_(pa.struct(_NEIGHBOUR)),
    "collocates": _COLLOCATES,
    "sketch": pa.list_(pa.struct({"relation": _TEXT, "collocates": _COLLOCATES})),
    "examples": _EXAMPLES,
}
_PHRASE = {
    "phrase": _TEXT,
    "under": _TEXT,
    "frequency": _COUNT,
    **_DEFINED,
    "draft": pa.bool_(),
    "examples": _EXAMPLES,
}
ENTRIES_SCHEMA = pa.schema(
    {
        "word": _TEXT,
        "pos": _TEXT,
        "frequency": _COUNT,
        "senses": pa.list_(pa.struct(_SENSE)),
        "parts": pa.list_(pa.struct({"pos": _TEXT, "frequency": _COUNT, "forms": pa.list_(_TEXT)})),
        "phrases": pa.list_(pa.struct(_PHRASE)),
        "unseen": pa.list_(pa.struct(_DEFINED)),
        "forms": pa.list_(_TEXT),
    }
)
USES_SCHEMA = pa.schema(
    {"word": _TEXT, "id": _TEXT, "sense": _COUNT, "typicality": pa.float32(), **_PLACE}
)


def span(use: Row) -> Marked:
    return Marked(use["text"], use["start"], use["end"])


def heading(sense: Row) -> str:
    """Its definition, after a label that users gave. Without a definition, any label serves."""
    label = sense["label"] if sense.get("renamed") or not sense.get("definition") else None
    definitions = " — or: ".join(filter(None, map(sense.get, ("definition", "also"))))
    return ": ".join(filter(None, [label, definitions]))


def is_flagged(sense: Row) -> bool:
    return bool((sense["missing"] or 0) >= FLAGGED)


def migrated(entry: Row) -> Row:
    """An entry of a release that had no definitions, in today's form."""
    if entry.get("parts"):
        return entry
    for sense in entry["senses"]:
        collocates = [x | {"phrase": x["word"]} for x in sense["collocates"]]
        sense |= dict.fromkeys(("definition", "source", "also", "missing"))
        sense |= {"pos": entry["pos"], "draft": False, "renamed": False, "collocates": collocates}
        sense["frequency"] = round(sense["share"] * entry["frequency"])
        sense["sketch"] = [{"relation": "beside", "collocates": collocates}] * bool(collocates)
    part = {name: entry[name] for name in ("pos", "frequency", "forms")}
    return entry | {"parts": [part], "phrases": [], "unseen": []}
