"""What any dictionary offers: each word's senses, and the phrases that it lists."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from lexloom.lexicon.parts_of_speech import CONTENT, Word
from lexloom.vocabulary import tokens


class Sense(NamedTuple):
    id: str
    word: str
    pos: str
    definition: str
    examples: Sequence[str] = ()
    uses: int = 0  # in a text whose senses people have tagged
    synset: str = ""  # in WordNet, the key of its first word there


def senses_as(senses: Sequence[Sense], pos: str) -> list[Sense]:
    """Those of a part of speech. Where either side does not say which, any fits."""
    return [x for x in senses if x.pos == pos or pos not in CONTENT or x.pos not in CONTENT]


class Dictionary:
    def __init__(self, senses: Iterable[Sense] = ()) -> None:
        self._senses = defaultdict(list)
        for sense in senses:
            self._senses[sense.word.lower()].append(sense)

    def _in_any_case(self, word: str) -> list[Sense]:
        return self._senses.get(word.lower(), [])

    def _words(self) -> Iterable[Word]:
        return (Word(word, x.pos) for word, senses in self._senses.items() for x in senses)

    def senses(self, word: str, pos: str | None = None) -> list[Sense]:
        """As written, if there are any: "turkey". Else "monday" is "Monday"."""
        found = [x for x in self._in_any_case(word) if pos in (None, x.pos)]
        return [x for x in found if x.word == word] or found

    @property
    def has_words(self) -> bool:
        return any(self._words())

    def counts(self) -> Counter[Word]:
        """How common each word is in each of its parts of speech."""
        return Counter(self._words())

    def phrases(self, word: str) -> list[Word]:
        """Its idioms, phrasal verbs and compounds, in lower case."""
        return self._phrases.get(word.lower(), [])

    @cached_property
    def _phrases(self) -> dict[str, list[Word]]:
        found = defaultdict(list)
        for phrase in sorted({x for x in self._words() if " " in x.lemma}):
            for word in set(tokens.split(phrase.lemma)[1::2]):
                found[word].append(phrase)
        return found
