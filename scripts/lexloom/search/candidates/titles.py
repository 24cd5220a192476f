"""Whether the titles that have a word mean by it what was typed.

In a shop, a "rail" is part of a stair and "Sunbeam" a brand, whatever a dictionary says of them.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from lexloom.search.candidates.meaning import ALIKE, FEW, Embed, Row
from lexloom.search.candidates.usage import Usage
from lexloom.search.index import Index
from lexloom.vectors.table import unit

_TITLES, _WORDS = 4, 30  # for each expansion, and of each title
_LEAST_COSINE = 0.33  # of a word and a title
_LEAST_NEARNESS = 0.45  # of two words
_WIDEST = 10  # times the typed word's titles: who asks for a padlock wants no other lock
_OFTEN = 0.1  # the share of the rarer word's titles, from which meeting in them is proof enough


def borne_out(rows: Iterable[Row], usage: Usage, embed: Embed) -> Iterator[Row]:
    likely = [row for row in rows if _is_likely(row, usage)]
    samples = {row["expansion"]: _titles(str(row["expansion"]), usage.index) for row in likely}
    texts = sorted({*(str(row["query"]) for row in likely), *chain(*samples.values())})
    vectors = dict(zip(texts, unit(embed(texts)), strict=True)) if texts else {}
    for row in likely:
        cosines = [vectors[str(row["query"])] @ vectors[x] for x in samples[row["expansion"]]]
        if np.mean(cosines) > _LEAST_COSINE or _often_meet(row, usage):
            yield row


def _is_likely(row: Row, usage: Usage) -> bool:
    """A word that has titles of its own needs no doubtful others, and nor does one never typed."""
    query, is_same = str(row["query"]), row["kind"] == "synonym" or float(row["encoder"]) > 0.999
    if not usage.documents(query):
        return is_same or query in usage.logged
    is_wide = usage.documents(str(row["expansion"])) > _WIDEST * usage.documents(query)
    if not is_same and (is_wide or float(row["encoder"]) < _LEAST_NEARNESS):
        return False
    has_few = usage.documents(query) < FEW
    agree = float(row["topic"]) > ALIKE
    return (is_same and (agree or has_few)) or (agree and _often_meet(row, usage))


def _often_meet(row: Row, usage: Usage) -> bool:
    words = str(row["query"]), str(row["expansion"])
    return usage.meetings(*words) > max(_OFTEN * min(map(usage.documents, words)), 1)


def _titles(word: str, index: Index) -> list[str]:
    documents = index.postings[[index.term(word)]].indices
    chosen = np.unique(documents[np.linspace(0, len(documents) - 1, _TITLES).astype(int)])
    spans = (index.tokens[index.ends[n - 1] if n else 0 : index.ends[n]] for n in chosen)
    return [" ".join(index.words[x][:15] for x in span[:_WORDS]) for span in spans]
