"""What WordNet says one word is to another."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from lexloom.lexicon import english
from lexloom.lexicon.parts_of_speech import LETTERS
from lexloom.lexicon.wordnet import spelling
from lexloom.lexicon.wordnet_source import Database

_STEPS_UP = 3  # further up, a broader word is no use: everything is an entity
_FIRST_SENSE = 2  # uses added to its count, and 1/n of that to the nth: most words have no counts


class Senses(NamedTuple):
    """A word's synsets, and those that they point to."""

    synsets: frozenset[str]
    parents: frozenset[str]
    above: frozenset[str]
    heads: frozenset[str]  # an adjective stands for its cluster's head, which has the antonym
    opposed_heads: frozenset[str]
    antonyms: frozenset[str]
    derived: frozenset[str]


@lru_cache(1)  # a server asks again after each edit
def _reader(database: Database) -> Any:
    from lexloom.lexicon.wordnet_import import Reader  # a job without WordNet is spared NLTK

    return Reader(database)


def read_senses(database: Database, words: Iterable[tuple[str, str]]) -> list[Senses]:
    """For each word and part of speech. Unknown parts of speech take every sense."""
    reader = _reader(database)
    return [_senses(_lemmas(reader, word, pos)) for word, pos in words]


def sense_shares(database: Database, words: Iterable[tuple[str, str]]) -> list[dict[str, float]]:
    """Each word's synsets, with their shares of its uses by WordNet's counts.

    A word that is an inflection too, such as "leaders", mostly means what its base does.
    """
    reader, shares = _reader(database), []
    for word, pos in words:
        counts: dict[str, float] = defaultdict(float)
        for form in dict.fromkeys([word, *english.bases(word)]):
            for place, lemma in enumerate(_lemmas(reader, form, pos), 1):
                counts[lemma.synset().name()] += reader.uses(lemma) + _FIRST_SENSE / place
        total = sum(counts.values())
        shares.append({synset: count / total for synset, count in counts.items()})
    return shares


def _lemmas(reader: Any, word: str, pos: str) -> list[Any]:
    """As written, if there are any: "turkey". Else "monday" is "Monday", but "CAP" is no "cap"."""
    found = reader.lemmas(word.replace(" ", "_"), LETTERS.get(pos))
    return [x for x in found if spelling(x) == word] or ([] if word.isupper() else found)


def _senses(lemmas: list[Any]) -> Senses:
    synsets = [x.synset() for x in lemmas]
    levels = [synsets]
    for _ in range(_STEPS_UP):
        levels.append([parent for x in levels[-1] for parent in x.hypernyms()])
    adjectives = (y for x in synsets for y in (x.similar_tos() if x.pos() == "s" else [x]))
    heads = [x for x in adjectives if x.pos() == "a"]
    opposed = (z.synset() for x in heads for y in x.lemmas() for z in y.antonyms())
    groups = (synsets, levels[1], [x for level in levels[1:] for x in level], heads, opposed)
    derived = (y for x in lemmas for y in (*x.derivationally_related_forms(), *x.pertainyms()))
    return Senses._make(
        [
            *(frozenset(x.name() for x in group) for group in groups),
            frozenset(spelling(y) for x in lemmas for y in x.antonyms()),
            frozenset(map(spelling, derived)),
        ]
    )


def relation(word: str, senses: Senses, neighbour: str, other: Senses) -> str | None:
    """The closest tie between any of their senses; None if WordNet lacks one of the words."""
    if not (senses.synsets and other.synsets):
        return None
    if senses.synsets & other.synsets:
        return "synonym"
    if neighbour in senses.antonyms or word in other.antonyms or senses.opposed_heads & other.heads:
        return "opposite"
    if neighbour in senses.derived or word in other.derived:
        return "derived"
    broader, narrower = bool(senses.above & other.synsets), bool(senses.synsets & other.above)
    if broader != narrower:
        return "broader" if broader else "narrower"
    return "sibling" if senses.parents & other.parents and not broader else "related"
