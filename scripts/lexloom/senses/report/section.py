"""What the report shows of the senses branch."""

from pathlib import Path
from textwrap import shorten
from typing import Any

from lexloom.published.formats import Exports, Format
from lexloom.published.standings import contest, standings
from lexloom.senses.drafting.tables import Row
from lexloom.senses.lookups.gaps import gaps
from lexloom.senses.lookups.published import PublishedSenses
from lexloom.senses.method_steps import options_of
from lexloom.senses.report.entries import headword, shown_entry, shown_heading
from lexloom.statistics.headlines import find

_MOST_WORDS = 3000
_INTERNAL = ("inputs", "fitted")
_BRIEF = 45  # characters
_GAP = ("pos", "sense", "label", "frequency", "chance")  # as section.js takes them
_COMPARISONS = "comparisons.parquet"
_FORMATS = {
    "dmlex": Format("entries.dmlex.json", "DMLex, for Lexonomy."),
    "tei": Format("entries.tei.xml", "TEI Lex-0."),
    "lift": Format("entries.lift", "LIFT, for FieldWorks (FLEx)."),
    "wn-lmf": Format("entries.lmf.xml", "WN-LMF, the format of wordnets."),
    "json": Format("entries.json", "All that Lexloom knows of each entry."),
    "durel": Format("durel", "The sampled uses, for annotation in DURel."),
}


def section(folder: Path, sentences: bool) -> dict[str, Any]:
    run = PublishedSenses(folder)
    rows, found = run.table("scores.parquet").to_pylist(), run.entries(_MOST_WORDS)
    measure = "geometric_mean" if find(rows, metric="geometric_mean") else "ari"
    table = standings(rows, measure)
    gains = run.table(_COMPARISONS).to_pylist() if run.holds(_COMPARISONS) else []
    shown = {entry["word"] for entry in found}
    split = [x for x in sorted(found, key=lambda x: -x["frequency"]) if len(x["senses"]) > 1]
    missing = gaps(found)["missing"] if run.has_dictionary else []
    return {
        "meta": run.meta,
        "facts": run.facts,
        "sentences": sentences,
        "shown": len(found),
        "standings": table,
        "contest": contest(run, table, measure, lambda x, y: find(gains, method=x, against=y)),
        "entries": [shown_entry(run, entry, sentences) for entry in found],
        "beyond": [
            (headword(run, x), x, forms)
            for x, forms in run.column("forms").items()
            if x not in shown
        ],
        "exports": Exports("Entries", "export-senses", _FORMATS),
        "data": {
            "language": run.language,
            "missing": [(headword(run, x["word"]), *map(x.get, _GAP)) for x in missing],
            "split": [(headword(run, x["word"]), _briefs(x, sentences)) for x in split],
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
            "stage": "encode",
            "weights": recipe["space"]["weights"] or "Lexloom’s own",
            "precision": recipe["encoder"]["precision"],
        },
        {"stage": "induce", "method": recipe["method"], **options_of(recipe)},
    ]


def _briefs(entry: Row, sentences: bool) -> list[str]:
    return [shorten(shown_heading(x, sentences), _BRIEF, placeholder="…") for x in entry["senses"]]
