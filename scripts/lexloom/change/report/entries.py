"""The change branch's part of each word's entry."""

from collections.abc import Mapping
from itertools import chain

from lexloom.change.display import explanation
from lexloom.change.published import PublishedChange, Row
from lexloom.change.ranking.candidates import bare
from lexloom.contexts.quotations import quotation
from lexloom.published.branch import WORDS
from lexloom.published.inflections import inflections

Rankings = Mapping[str, list[Row]]
_MOST_QUOTED = 2000


def entries(
    run: PublishedChange, rankings: Rankings, tops: Rankings, sentences: bool
) -> tuple[list[Row], list[str]]:
    """Every word, and the explanations that they number. The top words have their examples."""
    explanations: dict[str, int] = {}  # most words share theirs
    verdicts = [_verdicts(run, x, rows, explanations, sentences) for x, rows in rankings.items()]
    by_rank = sorted((row for rows in tops.values() for row in rows), key=lambda row: row["rank"])
    quoted = set([*dict.fromkeys(row["word"] for row in by_rank)][:_MOST_QUOTED])
    rows, language = run.table(WORDS).to_pylist(), run.meta["settings"]["language"]
    inflected = inflections({bare(row["word"]) for row in rows}, run.meta["settings"])
    made = []
    for row in rows:
        word, uses = row["word"], [x for period in row["periods"] for x in period["examples"]]
        for period in row["periods"]:
            examples = period["examples"] if sentences and word in quoted else []
            period["examples"] = list(map(quotation, examples))
            period["neighbours"] = list(map(bare, period["neighbours"]))
        seen = [use["text"][use["start"] : use["end"]].lower() for use in uses]
        headword = bare(word)
        facts = {
            "verdicts": [by_word.get(word) for by_word in verdicts],
            "donor": run.meta["planted"].get(word),
            "lacksExamples": bool(sentences and uses and word not in quoted),
        }
        made.append(
            {
                "word": headword,
                "frequency": sum(period["frequency"] for period in row["periods"]),
                "is_name": row["flag"] == "name",
                "counted": "in the two periods",
                "aliases": [word, headword.replace("_", " "), *seen, *inflected.get(headword, ())],
                "language": language,
                "data": row | facts,
            }
        )
    return made, list(explanations)


def _verdicts(
    run: PublishedChange, method: str, rows: list[Row], known: dict[str, int], sentences: bool
) -> dict[str, Row]:
    meaning, senses = run.meaning(method), run.senses(method)
    for sense in chain.from_iterable(senses.values()):
        sense["example"] = quotation(sense["example"]) if sentences else None
        sense["dated"] = list(map(quotation, sense["dated"])) if sentences else []
    return {
        row["word"]: {
            "rank": row["rank"],
            "score": round(row["score"], 3),
            "verdict": row["verdict"],
            "why": known.setdefault(explanation(row, meaning), len(known)),
        }
        | ({"senses": senses[row["word"]]} if row["word"] in senses else {})
        for row in rows
    }
