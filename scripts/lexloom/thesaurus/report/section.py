"""What the report shows of the thesaurus."""

import base64
from collections import defaultdict
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexloom.files import artifacts
from lexloom.statistics import plots
from lexloom.statistics.headlines import Row
from lexloom.thesaurus.metrics import METRICS
from lexloom.thesaurus.published import LEFT_OUT, Published
from lexloom.thesaurus.relations import table as relations
from lexloom.thesaurus.report.review import review_data
from lexloom.vectors.lists import FILE, from_table, read_lists
from lexloom.workflow.published import WORDS

_MAP = "MAP (%)"
_TOP = 15
_MOST_METHODS = 10  # in the search box and the frequency plot
_SIDE = 110  # characters on each side of a concordance line


def section(folder: Path, sentences: bool) -> dict[str, Any]:
    run = Published(folder)
    scores = run.table("scores.parquet").to_pylist()
    first = run.choose_method(None)
    shown = [first, *(method for method in run.methods if method != first)][:_MOST_METHODS]
    comparisons = run.table("comparisons.parquet").to_pylist()
    left_out = run.tsv(LEFT_OUT)
    return {
        "meta": run.meta,
        "metrics": METRICS,
        "scores": _score_tables(scores),
        "comparisons": [row for row in comparisons if _is_headline(row)],
        "by_frequency": _frequency_plot(run, shown),
        "by_layer": _layer_plot(run, scores),
        "left_out": left_out[:120],
        "left_out_count": len(left_out),
        "revisions": {
            model: revision
            for method in run.methods
            for model, revision in artifacts.read_meta(folder / method)["model_revisions"].items()
        },
        "data": _search_data(run, shown, sentences) | {"review": review_data(run, shown)},
    }


def _is_headline(row: Row) -> bool:
    return (row["split"], row["subset"], row["metric"]) == ("untuned", "all", "MAP")


def _score_tables(scores: list[Row]) -> dict[str, dict[str, dict[str, Row]]]:
    """By set of words, then method, then metric."""
    titles = {
        ("untuned", "all"): "Untuned words",
        ("all", "all"): "All words",
        ("all", "high"): "Commoner half",
        ("all", "low"): "Rarer half",
    }
    tables: dict[str, dict[str, dict[str, Row]]] = {title: {} for title in titles.values()}
    for row in scores:
        if title := titles.get((row["split"], row["subset"])):
            tables[title].setdefault(row["method"], {})[row["metric"]] = row
    return {title: table for title, table in tables.items() if table}


def _frequency_plot(run: Published, methods: list[str]) -> str | None:
    series = defaultdict(list)
    for row in run.table("by-frequency.parquet").to_pylist():
        if row["method"] in methods:
            point = plots.Point(max(row["frequency"], 1), row["value"], row["low"], row["high"])
            series[row["method"]].append(point)
    return plots.lines(series, "Occurrences in the corpus", _MAP, log_x=True) if series else None


def _layer_plot(run: Published, scores: list[Row]) -> str | None:
    """Methods that differ in their layer alone make one line."""
    lines: dict[str, dict[str, plots.Point]] = defaultdict(dict)
    for row in filter(_is_headline, scores):
        recipe = artifacts.read_meta(run.folder / row["method"])["settings"]
        if len(layers := recipe["layers"]) == 1:
            point = plots.Point(layers[0], row["value"], row["low"], row["high"])
            lines[recipe["family"]][row["method"]] = point
    series = {}
    for points in lines.values():
        first, last = min(points, key=points.__getitem__), max(points, key=points.__getitem__)
        series[first if first == last else f"{first} … {last}"] = list(points.values())
    return plots.lines(series, "Layer", _MAP) if series else None


def _search_data(run: Published, methods: list[str], sentences: bool) -> dict[str, Any]:
    """Columns by word number; the lists as packed arrays, which a browser loads at once."""
    rows = run.table(WORDS).to_pylist()
    words = [row["word"] for row in rows]
    number = {word: place for place, word in enumerate(words)}
    lists = {}
    for method in methods:
        _, neighbours, scores = read_lists(run.folder / method, words)
        lists[method] = {
            "top": min(_TOP, neighbours.shape[1]),
            "neighbours": _packed(neighbours[:, :_TOP].astype("<i4")),
            "scores": _packed((scores[:, :_TOP] * 100).round().clip(-32000, 32000).astype("<i2")),
        } | (_relation_lists(run, method, words) if run.has_relations(method) else {})
    return {
        "methods": methods,
        "lists": lists,
        "words": words,
        **{name: [row[name] for row in rows] for name in ("pos", "frequency", "forms")},
        "gold": [[number[other] for other in row["synonyms"]] for row in rows],
        "antonyms": [[number[other] for other in row["antonyms"]] for row in rows],
        "variants": [[number[other] for other, _ in row["variants"]] for row in rows],
        "examples": [list(map(_concordance, row["examples"])) for row in rows]
        if sentences
        else None,
    }


def _relation_lists(run: Published, method: str, words: list[str]) -> dict[str, str]:
    """Laid out like the scores, as the two tables have the same rows."""
    listed = run.table(f"{method}/{FILE}", ["word", "rank", "neighbour"])
    relation, confidence = run.table(f"{method}/{relations.FILE}", ["relation", "confidence"])
    columns = {
        "relations": pc.index_in(relation, pa.array(relations.RELATIONS)),
        "confidences": pc.multiply(confidence, 100),
    }
    cells = {x: from_table(listed.append_column("score", columns[x]), words) for x in columns}
    return {x: _packed(cells[x].scores[:, :_TOP].round().astype("u1")) for x in cells}


def _packed(array: NDArray[Any]) -> str:
    return base64.b64encode(array.tobytes()).decode()


def _concordance(example: Row) -> list[str]:
    text, start, end = example["text"], example["start"], example["end"]
    return [text[:start][-_SIDE:], text[start:end], text[end:][:_SIDE], example["document"]]
