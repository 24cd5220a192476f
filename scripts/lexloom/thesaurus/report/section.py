"""What the report shows of the thesaurus."""

from pathlib import Path
from typing import Any

from lexloom.lexicon.parts_of_speech import UNKNOWN
from lexloom.published.branch import WORDS
from lexloom.published.formats import Exports, Format
from lexloom.published.inflections import inflections
from lexloom.published.standings import default_first
from lexloom.thesaurus.export.defaults import PAIR_FORMATS
from lexloom.thesaurus.published import LEFT_OUT, VECTORS, Published
from lexloom.thesaurus.report.entries import entries, samples
from lexloom.thesaurus.report.review import pairs, review_data
from lexloom.thesaurus.report.scores import scores

_MOST_METHODS = 10  # in an entry and in the frequency plot
_MOST_LEFT_OUT = 50_000
_MOST_FORMS = 12  # beyond those of the corpus; a Finnish noun has hundreds
_FORMATS = {
    "solr": Format("synonyms.txt", "Synonyms for Solr."),
    "elasticsearch": Format("synonyms.txt", "The same, for Elasticsearch and OpenSearch."),
    "elasticsearch-api": Format("synonyms.json", "The same, for Elasticsearch’s synonyms API."),
    "querqy": Format("rules.txt", "Weighted rules for Querqy."),
    "skos": Format("thesaurus.ttl", "Concepts, with narrower ones, for vocabulary editors."),
    "tbx": Format("terms.tbx", "A termbase for translators’ tools."),
    "tsv": Format("neighbours.tsv", "Each word’s neighbours, for a spreadsheet."),
    "word2vec": Format("vectors.txt", "The words’ vectors."),
}


def section(folder: Path, sentences: bool) -> dict[str, Any]:
    run = Published(folder)
    runs = {method: Published(folder, method) for method in default_first(run)}
    settings, shown = run.meta["settings"], list(runs)[:_MOST_METHODS]
    rows, left_out = run.table(WORDS).to_pylist(), run.tsv(LEFT_OUT)
    inflected = inflections(
        {row["word"] for row in (*rows, *left_out[:_MOST_LEFT_OUT])}, settings, _MOST_FORMS
    )
    by_reason: dict[str, dict[str, list[Any]]] = {}
    for row in left_out[:_MOST_LEFT_OUT]:
        group = by_reason.setdefault(row["reason"], {"words": [], "frequency": [], "forms": []})
        group["words"].append(row["word"])
        group["frequency"].append(int(row["frequency"]))
        group["forms"].append(inflected.get(row["word"], []))
    gold = settings["thesaurus"]["gold"]
    gold = "WordNet" if gold in ("auto", "wordnet") else Path(str(gold)).name
    made = entries([runs[x] for x in shown], rows, inflected, sentences)
    reviewed = next((runs[x] for x in shown if runs[x].has_relations), None)
    return {
        "meta": run.meta,
        "sentences": sentences,
        "gold": gold,
        "left_out": by_reason,
        "left_out_count": len(left_out),
        **scores(runs, shown, rows),
        "entries": made,
        "pairs": reviewed and pairs(run),
        "exports": Exports("The thesaurus", "export", _formats(run)),
        "data": {
            "language": settings["language"],
            "words": [row["word"] for row in rows],
            "methods": shown,
            "gold": gold,
            "samples": samples(made),
            "leftOut": by_reason,
            "kinds": sorted({row["pos"] for row in rows} - {UNKNOWN}),
            "fewest": settings["contexts"]["min"],
            "review": reviewed and review_data(reviewed),
        },
    }


def _formats(run: Published) -> dict[str, Format]:
    """Those that need no option. Without relations, pairs need a threshold."""
    unfit = [] if run.has_relations else [*PAIR_FORMATS]
    unfit += [] if run.holds(f"{run.method}/{VECTORS}") else ["word2vec"]
    return {name: x for name, x in _FORMATS.items() if name not in unfit}
