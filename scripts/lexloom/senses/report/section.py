"""What the report shows of the senses branch."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.senses.published import PublishedSenses, Row

_MOST_WORDS = 2000


def section(folder: Path, sentences: bool) -> dict[str, Any]:
    run = PublishedSenses(folder)
    scores: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in run.table("scores.parquet").to_pylist():
        scores[row["method"]][row["metric"]] = row
    entries = [_packed(entry, sentences) for entry in run.entries(_MOST_WORDS)]
    return {
        "meta": run.meta,
        "method": run.method,
        "facts": run.facts,
        "scores": scores,
        "sentences": sentences,
        "data": {"entries": entries, "words": run.facts["words"], "first": run.facts["showcase"]},
    }


def _packed(entry: Row, sentences: bool) -> Row:
    for sense in entry["senses"]:
        sense["neighbours"] = [[x["word"], x["sense"], x["relation"]] for x in sense["neighbours"]]
        sense["collocates"] = [[x["word"], x["log_dice"]] for x in sense["collocates"]]
        sense["examples"] = [
            [
                x["text"][: x["start"]],
                x["text"][x["start"] : x["end"]],
                x["text"][x["end"] :],
                x["document"],
            ]
            for x in sense["examples"]
            if sentences
        ]
    return entry | {"pos": entry["pos"] if entry["pos"] in CONTENT else ""}
