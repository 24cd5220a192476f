"""Putting a word's entry together."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lexloom.senses import collocates, examples, neighbours
from lexloom.senses.grouping import DROPPED, Grouping
from lexloom.senses.relations import Relations
from lexloom.senses.sample import Use, Word

Row = dict[str, Any]


def entry(
    word: Word,
    uses: Sequence[Use],
    grouping: Grouping,
    near: list[list[neighbours.Neighbour]],
    relations: Relations,
    language: str,
) -> Row:
    rows = [np.flatnonzero(grouping.senses == n + 1) for n in range(len(grouping.centres))]
    members = [[uses[row] for row in own.tolist()] for own in rows]
    dropped = [use for use, n in zip(uses, grouping.senses, strict=True) if n == DROPPED]
    beside = collocates.of_senses(word, [*members, dropped])[:-1]
    near = [[x | {"relation": relations.of(word.word, x["word"])} for x in own] for own in near]
    labels, senses = neighbours.labels(word.word, near, beside), []
    for n, own in enumerate(members):
        typicality, common = grouping.typicality[rows[n]].tolist(), {x["word"] for x in beside[n]}
        chosen = examples.best(own, typicality, common, language)
        senses.append(
            {
                "sense": n + 1,
                "share": len(own) / sum(map(len, members)),
                "uses": len(own),
                "label": grouping.labels.get(n + 1, labels[n]),
                "neighbours": near[n],
                "collocates": beside[n],
                "examples": list(map(_place, chosen)),
            }
        )
    return {"word": word.word, "pos": word.pos, "frequency": word.frequency, "senses": senses}


def use_rows(word: Word, uses: Sequence[Use], grouping: Grouping) -> list[Row]:
    """By sense, the most typical first."""
    found = zip(uses, grouping.senses.tolist(), grouping.typicality.tolist(), strict=True)
    rows = [
        {"word": word.word, "id": use.id, "sense": sense, "typicality": typical} | _place(use)
        for use, sense, typical in found
        if sense != DROPPED
    ]
    return sorted(rows, key=lambda row: (row["sense"], -row["typicality"], row["id"]))


def _place(use: Use) -> Row:
    return {"text": use.text, "start": use.start, "end": use.end, "document": use.document}
