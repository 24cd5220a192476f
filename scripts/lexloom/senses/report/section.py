"""What the report shows of the senses branch."""

from pathlib import Path
from textwrap import shorten
from typing import Any

from lexloom.contexts.quotations import quotation
from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.published.standings import contest, standings
from lexloom.senses.drafting.tables import heading, is_flagged
from lexloom.senses.lookups.gaps import gaps
from lexloom.senses.lookups.published import PublishedSenses, Row
from lexloom.senses.method_steps import options_of
from lexloom.senses.scoring.benchmarks import lemma
from lexloom.statistics.headlines import find

_MOST_WORDS = 3000
_INTERNAL = ("inputs", "fitted", "is_shipped_space")
_BRIEF = 45  # characters
_COMPARISONS = "comparisons.parquet"


def section(folder: Path, sentences: bool) -> dict[str, Any]:
    run = PublishedSenses(folder)
    rows, found = run.table("scores.parquet").to_pylist(), run.entries(_MOST_WORDS)
    measure = "geometric_mean" if find(rows, metric="geometric_mean") else "ari"
    table = standings(rows, measure)
    gains = run.table(_COMPARISONS).to_pylist() if run.holds(_COMPARISONS) else []
    counts = {entry["word"]: len(entry["senses"]) for entry in found}
    split = [x for x in sorted(found, key=lambda x: -x["frequency"]) if len(x["senses"]) > 1]
    missing = gaps(found)["missing"] if run.has_dictionary else []
    return {
        "meta": run.meta,
        "facts": run.facts,
        "sentences": sentences,
        "shown": len(found),
        "standings": table,
        "contest": contest(run, table, measure, lambda x, y: find(gains, method=x, against=y)),
        "entries": [_entry(run, entry, counts, sentences) for entry in found],
        "data": {
            "language": run.language,
            "method": run.method,
            "missing": [
                [
                    _headword(run, x["word"]),
                    x["pos"],
                    x["sense"],
                    x["label"],
                    x["frequency"],
                    x["chance"],
                ]
                for x in missing
            ],
            "split": [
                [_headword(run, x["word"]), [_brief(_heading(y, sentences)) for y in x["senses"]]]
                for x in split
            ],
        },
    }


def steps_of(meta: Row) -> list[Row]:
    """Its `meta.json` holds every setting, also of an encoder and a training that did not run."""
    recipe, sample = meta["settings"], meta.get("sample") or {}
    is_trained = recipe["space"]["weights"] == "train"
    return [
        {"stage": "sense_sample", **{x: sample[x] for x in sample if x not in _INTERNAL}},
        *([{"stage": "train_senses", **recipe["training"]}] if is_trained else []),
        {
            "stage": "encode_senses",
            "weights": recipe["space"]["weights"] or "Lexloom’s own",
            "precision": recipe["encoder"]["precision"],
        },
        {"stage": "induce", "method": recipe["method"], **options_of(recipe)},
    ]


def _headword(run: PublishedSenses, word: str) -> str:
    return lemma(word) if run.meta["settings"]["senses"]["data"] else word


def _heading(sense: Row, sentences: bool) -> str:
    """A draft quotes the corpus."""
    return heading(sense if sentences or not sense["draft"] else sense | {"definition": None})


def _brief(text: str) -> str:
    return shorten(text, _BRIEF, placeholder="…")


def _entry(run: PublishedSenses, entry: Row, counts: dict[str, int], sentences: bool) -> Row:
    def neighbour(near: Row) -> list[Any]:
        number = near["sense"] if counts.get(near["word"], 0) > 1 else None
        return [_headword(run, near["word"]), number, near["relation"]]

    def defined(sense: Row) -> Row:
        examples = list(map(quotation, sense["examples"])) if sentences else []
        return {"heading": _heading(sense, sentences), "examples": examples}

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
        "word": _headword(run, entry["word"]),
        "pos": ", ".join(part["name"] for part in parts if part["name"]),
        "frequency": entry["frequency"],
        "forms": entry["forms"],
        "aliases": [entry["word"]],
        "language": run.language,
        "data": {"spelling": entry["word"], "senses": senses, "parts": parts, "phrases": phrases},
    }
