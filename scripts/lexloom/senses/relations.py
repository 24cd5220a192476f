"""What a neighbour is to its word, as far as spelling and WordNet tell."""

from collections.abc import Mapping

from lexloom.lexicon.variants import find_variants
from lexloom.lexicon.wordnet_relations import read_senses, relation
from lexloom.lexicon.wordnet_source import Database

RELATED = "related"


class Relations:
    def __init__(self, pos_of: Mapping[str, str], language: str, wordnet: Database | None) -> None:
        self._variants = find_variants(list(pos_of), language)
        found = read_senses(wordnet, pos_of.items()) if wordnet else []
        self._senses = dict(zip(pos_of, found, strict=False))

    def of(self, word: str, neighbour: str) -> str:
        own, other = self._senses.get(word), self._senses.get(neighbour)
        listed = own and other and relation(word, own, neighbour, other)
        if neighbour in self._variants.get(word, ()) and listed != "derived":
            return "variant"
        return listed or RELATED
