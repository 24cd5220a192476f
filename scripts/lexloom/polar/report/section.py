"""What the report shows of the polar branch."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from lexloom.contexts.marking import unmark
from lexloom.files import artifacts
from lexloom.files.rows import as_number
from lexloom.lexicon.lemmas import by_dictionary, has_dictionary, unchanged
from lexloom.polar.lookups.published import PARITY, PROFILES, PublishedPolar
from lexloom.published.standings import contest, default_first, standings
from lexloom.settings import methods

Row = dict[str, Any]
_MOST_SENTENCES = 300
_MEAN = " mean"  # no scale has this name, as a table's headings are trimmed
_UNSAID = ("encoder", "layers", "method", "seed")


def section(folder: Path, sentences: bool) -> dict[str, Any]:
    """Its sentences come from the settings, not from the corpus, so they are always shown."""
    run = PublishedPolar(folder)
    settings, names = run.meta["settings"], default_first(run)
    language, shown = settings["language"], _sentences(run, names)
    by_word = defaultdict(list)
    for sentence in shown:
        by_word[sentence["word"]].append(sentence)
    rows = [x for x in run.table("scores.parquet").to_pylist() if x["split"] == "untuned"]
    scales = list(dict.fromkeys(row["subset"] for row in rows))
    measure = scales[0] if len(scales) == 1 else _MEAN
    headlines, mean = run.tsv("scores.tsv"), {"subset": _MEAN, "low": None, "high": None}
    for row in headlines if len(scales) > 1 else ():
        rows.append(mean | {"method": row["method"], "value": as_number(row["mean"])})
    table = standings(rows, measure, "subset")
    return {
        "meta": run.meta,
        "axes": {row["method"]: row["axes"] for row in headlines},
        "scales": scales,
        "poles": {name: _poles(axis) for name, axis in settings["polar"]["scales"].items()},
        "mean": _MEAN,
        "standings": table,
        "contest": contest(run, table, measure, lambda method, rival: None),
        "parity": run.tsv(PARITY),
        "entries": [
            {
                "word": word,
                "language": language,
                "aliases": [sentence["text"][1].lower() for sentence in profiled],
                "data": profiled,
            }
            for word, profiled in by_word.items()
        ],
        "data": {
            "language": language,
            "methods": names,
            "standardised": [_is_standardised(run, method) for method in names],
            "words": sorted(by_word),
            "samples": shown[:2],
        },
    }


def steps_of(meta: Row) -> list[Row]:
    """Its `meta.json` holds every setting, and `encoder.layers` is one that it does not use."""
    recipe = meta["settings"]
    options = {name: value for name, value in recipe.items() if name not in _UNSAID}
    if not recipe["select"]["count"]:
        del options["select"]
    model, precision = recipe["encoder"]["model"], recipe["encoder"]["precision"]
    read = {"model": model, "layers": recipe["layers"], "method": recipe["method"]}
    return [{"stage": "encode", "precision": precision}, {"stage": "polar_space"} | read | options]


def remarks(meta: Row) -> list[str]:
    axes, context = meta["settings"]["axes"], meta["settings"].get("context")
    is_everyday = axes.get("everyday")
    said = {
        "WordNet's poles get related senses and words.": axes["related"] or axes["instances"],
        "WordNet's everyday axes get typical words, which choose the axes shown.": is_everyday,
        "What a sentence changes in its word counts for more.": context,
    }
    return [remark for remark, holds in said.items() if holds]


def _poles(scale: str) -> str:
    """Without WordNet's sense numbers: "bad.a.01:good.a.01" runs from bad to good."""
    return re.sub(r"\.[nvasr]\.\d+", "", scale).replace(":", "–").replace("_", " ")


def _is_standardised(run: PublishedPolar, name: str) -> bool:
    method = artifacts.read_meta(run.folder / name)["settings"]["method"]
    is_ours = method in methods.names("polar")
    return is_ours and hasattr(methods.load("polar", method), "IS_STANDARDISED")


def _sentences(run: PublishedPolar, names: list[str]) -> list[Row]:
    """Each with its scales for each method: its own, and those on which the first two differ."""
    settings, found = run.meta["settings"], []
    language = settings["language"]
    lemmatise = (by_dictionary if has_dictionary(language) else unchanged)(language)
    for marked in map(unmark, settings["polar"]["sentences"][:_MOST_SENTENCES]):
        text = [marked.text[: marked.start], marked.word, marked.text[marked.end :]]
        views: Row = {view: [[] for _ in names] for view in ("profile", "contrast")}
        found.append({"word": lemmatise(marked.word).lemma, "text": text, **views})
    for row in run.table(PROFILES).to_pylist():
        if row["sentence"] < _MOST_SENTENCES:
            poles = ([row[side]["word"], row[side]["definition"]] for side in ("left", "right"))
            scales = found[row["sentence"]][row["view"]][names.index(row["method"])]
            scales.append([*poles, round(row["value"], 4)])
    for scales in (x for sentence in found for x in sentence["profile"]):
        scales.sort(key=lambda scale: -abs(scale[-1]))
    return found
