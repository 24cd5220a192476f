"""Which words get an entry."""

from collections.abc import Callable, Iterable, Sequence

from lexloom.senses.sampling.counted_text import CountedText
from lexloom.senses.sampling.spelling import Spellings
from lexloom.vocabulary.table import Entry


def first(
    vocabulary: Iterable[Entry], size: int, fewest: int, by: Callable[[Entry], float]
) -> list[Entry]:
    frequent = (entry for entry in vocabulary if entry.sentences >= fewest)
    return sorted(sorted(frequent, key=lambda entry: (-by(entry), entry.word))[:size])


def listed(
    typed: Iterable[str], vocabulary: Sequence[Entry], text: CountedText, fewest: int
) -> dict[str, Entry | None]:
    """Each typed word's entry. One that is a lemma of its own is not taken for another's form."""
    entries = {entry.word: entry for entry in vocabulary if entry.uses}
    spellings = Spellings(dict.fromkeys(entries, ()))
    by_lemma = {entry.lemma or entry.word: entry for entry in entries.values()}
    found: dict[str, Entry | None] = {}
    for word in typed:
        counted = None if word in entries else text.entry(word, fewest)
        known = spellings.find(word)
        if known and not (counted and counted.lemma == word):
            found[word] = entries[known]
        elif counted and counted.lemma and counted.lemma.lower() != word.lower():
            found[word] = by_lemma.get(counted.lemma, counted)
        else:
            found[word] = counted
    return found
