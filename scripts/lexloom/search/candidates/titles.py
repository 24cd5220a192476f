"""Whether the titles that have a word mean by it what was typed.

In a shop, a "rail" is part of a stair and "Sunbeam" a brand, whatever a dictionary says of them.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from lexloom.search.candidates.meaning import Embed, Row
from lexloom.search.index import Index
from lexloom.vectors.table import unit

_TITLES, _WORDS = 4, 30  # for each expansion, and of each title
_LEAST_COSINE = 0.25
_OFTEN = 0.1  # the share of the rarer word's titles, from which meeting in them is proof enough


def borne_out(rows: Sequence[Row], index: Index, embed: Embed) -> Iterator[Row]:
    if not rows:
        return
    samples = {str(row["expansion"]): _titles(str(row["expansion"]), index) for row in rows}
    texts = sorted(
        {*(str(row["query"]) for row in rows), *(x for y in samples.values() for x in y)}
    )
    vectors = dict(zip(texts, unit(embed(texts)), strict=True))
    for row in rows:
        query, expansion = str(row["query"]), str(row["expansion"])
        cosine = np.mean([vectors[query] @ vectors[title] for title in samples[expansion]])
        typed, added = index.frequency[[index.term(query), index.term(expansion)]]
        if cosine > _LEAST_COSINE or float(row["together"]) * typed > max(
            _OFTEN * min(typed, added), 1
        ):
            yield row


def _titles(word: str, index: Index) -> list[str]:
    documents = index.postings[[index.term(word)]].indices
    chosen = np.unique(documents[np.linspace(0, len(documents) - 1, _TITLES).astype(int)])
    spans = (index.tokens[index.ends[n - 1] if n else 0 : index.ends[n]] for n in chosen)
    return [" ".join(index.words[x][:15] for x in span[:_WORDS]) for span in spans]
