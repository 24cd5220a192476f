"""The thesaurus's part of each word's entry. Other words go by their numbers."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexloom.contexts.quotations import quotation
from lexloom.lexicon.parts_of_speech import UNKNOWN
from lexloom.pairs.relations import RELATIONS
from lexloom.statistics.headlines import Row
from lexloom.thesaurus.published import Published
from lexloom.vectors.lists import NONE, from_table

_TOP, _TOP_OF_OTHERS = 15, 10
_SAMPLES, _SAMPLED_AMONG = 12, 300


def entries(
    runs: list[Published], rows: list[Row], inflected: Mapping[str, list[str]], sentences: bool
) -> list[Row]:
    words = [row["word"] for row in rows]
    number = {word: place for place, word in enumerate(words)}
    lists = [_lists(run, words, _TOP if run is runs[0] else _TOP_OF_OTHERS) for run in runs]
    language = runs[0].meta["settings"]["language"]
    return [
        {
            "word": row["word"],
            "pos": row["pos"] if row["pos"] != UNKNOWN else None,
            "frequency": row["frequency"],
            "counted": "in the corpus" if row["pos"] == UNKNOWN else "as that part of speech",
            "forms": row["forms"] or [],
            "aliases": inflected.get(row["word"], []),
            "language": language,
            "data": {
                "lists": by_method,
                "gold": [number[other] for other in row["synonyms"]],
                "antonyms": [number[other] for other in row["antonyms"]],
                "variants": [number[other] for other, _ in row["variants"]],
                "examples": list(map(quotation, row["examples"] or [])) if sentences else [],
            },
        }
        for row, *by_method in zip(rows, *lists, strict=True)
    ]


def _lists(run: Published, words: list[str], top: int) -> list[list[list[int]]]:
    """For each word its neighbours, then their scores, or their confidences and relations."""
    listed = run.neighbours()
    columns = [pc.multiply(listed["score"], 100)]
    if run.has_relations:
        codes = pc.index_in(listed["relation"], pa.array(RELATIONS))
        columns = [pc.multiply(listed["confidence"], 100), codes]
    found = [from_table(listed.set_column(3, "score", column), words) for column in columns]
    neighbours = found[0].neighbours[:, :top]
    cells = np.stack([neighbours, *(x.scores[:, :top].round().astype(int) for x in found)], 1)
    lengths = (neighbours != NONE).sum(1)
    return [row[:, :length].tolist() for row, length in zip(cells, lengths, strict=True)]


def samples(made: list[Row]) -> list[str]:
    """Common words with a close first neighbour that is no form of theirs, and not each other's."""
    commonest = sorted(range(len(made)), key=lambda n: -made[n]["frequency"])[:_SAMPLED_AMONG]
    firsts: dict[int, Any] = {n: made[n]["data"]["lists"][0] for n in commonest}
    chosen: list[int] = []
    for n in sorted((n for n in commonest if firsts[n][0]), key=lambda n: -firsts[n][1][0]):
        if firsts[n][0][0] not in (*chosen, *made[n]["data"]["variants"]):
            chosen.append(n)
    return sorted(made[n]["word"] for n in chosen[:_SAMPLES])
