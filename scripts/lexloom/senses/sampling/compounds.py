"""A word's compounds, in languages that write them as one word. They are part of its sketch."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from lexloom.lexicon.compounds import split
from lexloom.senses.sampling.sample import Collocate, Use
from lexloom.vocabulary.table import Entry

COMPOUNDS = "compounds"
_MOST, _AROUND = 10, 4  # for a word; words on each side, when the model reads one


def compounds_of(
    described: Sequence[Entry], vocabulary: Sequence[Entry], language: str
) -> list[list[Entry]]:
    """For each word, the commonest that end in it. Those are kinds of what it names."""
    counts, found = Counter[str](), defaultdict(list)
    for entry in vocabulary:
        counts[entry.word.lower()] += entry.frequency
    for entry in sorted(vocabulary, key=lambda x: (-x.frequency, x.word)):
        if parts := split(entry.word.lower(), counts.__getitem__, language):
            found[parts[1], entry.word[0].isupper()].append(entry)
    return [found[x.word.lower(), x.word[0].isupper()][:_MOST] for x in described]


def as_collocate(compound: Entry, pos: str, use: Use) -> Collocate:
    counts, window = (compound.frequency, compound.frequency), use.marked.near(_AROUND)
    return Collocate(pos, COMPOUNDS, compound.word, *counts, compound.word, use.id, window)
