"""WordNet as a dictionary. A sense's id is its sense key."""

from collections import Counter
from collections.abc import Iterator

from lexloom.dictionary.senses import Dictionary, Sense
from lexloom.lexicon.parts_of_speech import BY_LETTER, Word
from lexloom.lexicon.wordnet import definition, spelling
from lexloom.lexicon.wordnet_import import Reader
from lexloom.lexicon.wordnet_source import Database

_BY_DIGIT = dict(zip("12345", map(BY_LETTER.__getitem__, "nvara"), strict=True))  # in a sense key


class WordNet(Dictionary):
    def __init__(self, database: Database) -> None:
        self._reader = Reader(database)
        self._uses = self._reader.tagged_uses()

    def _in_any_case(self, word: str) -> list[Sense]:
        found = []
        for lemma in self._reader.lemmas(word.replace(" ", "_")):
            key, synset = lemma.key(), lemma.synset()
            texts, first = (definition(synset), synset.examples()), synset.lemmas()[0].key()
            found.append(
                Sense(key, spelling(lemma), _word(key).pos, *texts, self._uses.get(key, 0), first)
            )
        return found

    def _words(self) -> Iterator[Word]:
        for letter, pos in BY_LETTER.items():
            yield from (
                Word(x.replace("_", " "), pos) for x in self._reader.all_lemma_names(letter)
            )

    def phrases(self, word: str) -> list[Word]:
        """In running text, "the city" is mostly no idiom, and "left bank" no name."""
        found = (x for x in super().phrases(word) if not x.lemma.startswith(("a ", "the ", "be ")))
        return [x for x in found if self.senses(*x)[0].word.islower()]

    def counts(self) -> Counter[Word]:
        counts = super().counts()
        for key, uses in self._uses.items():
            if _word(key) in counts:  # the counts are older than some of the senses
                counts[_word(key)] += uses
        return counts


def _word(key: str) -> Word:
    lemma, _, rest = key.partition("%")
    return Word(lemma.replace("_", " "), _BY_DIGIT[rest[0]])
