"""What WordNet says one word is to another."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from lexloom.lexicon.parts_of_speech import BY_LETTER, CONTENT
from lexloom.lexicon.wordnet_import import Reader
from lexloom.lexicon.wordnet_source import Database

_STEPS_UP = 3  # further up, a broader word is no use: everything is an entity


class Senses(NamedTuple):
    """A word's synsets, and those that they point to."""

    own: frozenset[str]
    parents: frozenset[str]
    above: frozenset[str]
    heads: frozenset[str]  # an adjective stands for its cluster's head, which has the antonym
    opposed_heads: frozenset[str]
    antonyms: frozenset[str]
    derived: frozenset[str]


def read_senses(database: Database, words: Iterable[tuple[str, str]]) -> list[Senses]:
    """For each word and part of speech. Unknown parts of speech take every sense."""
    reader, letters = Reader(database), {pos: letter for letter, pos in BY_LETTER.items()}
    return [
        _senses(
            reader.lemmas(word.replace(" ", "_"), letters[pos] if pos in CONTENT else None), word
        )
        for word, pos in words
    ]


def _senses(found: list[Any], word: str) -> Senses:
    lemmas = [x for x in found if _spelling(x) == word] or found  # "monday", if not "turkey"
    own = [x.synset() for x in lemmas]
    levels = [own]
    for _ in range(_STEPS_UP):
        levels.append([parent for x in levels[-1] for parent in x.hypernyms()])
    heads = [y for x in own for y in (x.similar_tos() if x.pos() == "s" else [x]) if y.pos() == "a"]
    opposed = (z.synset() for x in heads for y in x.lemmas() for z in y.antonyms())
    synsets = (own, levels[1], [x for level in levels[1:] for x in level], heads, opposed)
    derived = (y for x in lemmas for y in (*x.derivationally_related_forms(), *x.pertainyms()))
    return Senses._make(
        [
            *(frozenset(x.name() for x in group) for group in synsets),
            frozenset(_spelling(y) for x in lemmas for y in x.antonyms()),
            frozenset(map(_spelling, derived)),
        ]
    )


def _spelling(lemma: Any) -> str:
    return str(lemma.name()).replace("_", " ")


def relation(word: str, own: Senses, neighbour: str, other: Senses) -> str | None:
    """The closest tie between any of their senses; None if WordNet lacks one of the words."""
    if not (own.own and other.own):
        return None
    if own.own & other.own:
        return "synonym"
    if neighbour in own.antonyms or word in other.antonyms or own.opposed_heads & other.heads:
        return "opposite"
    if neighbour in own.derived or word in other.derived:
        return "derived"
    broader, narrower = bool(own.above & other.own), bool(own.own & other.above)
    if broader != narrower:
        return "broader" if broader else "narrower"
    return "sibling" if own.parents & other.parents and not broader else "related"
