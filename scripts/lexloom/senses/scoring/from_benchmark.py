"""A benchmark's uses as a sample. They are too few to count collocates in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from lexloom.dictionary.senses import Dictionary
from lexloom.senses.sampling.sample import Use, Word
from lexloom.senses.scoring.benchmarks import BenchmarkUse, lemma

GOLD = "gold.json"


def as_sample(benchmark: Sequence[BenchmarkUse], dictionary: Dictionary) -> Iterator[Word]:
    by_word = defaultdict(list)
    for name, word, pos, text, start, end, _ in benchmark:
        by_word[word, pos].append(Use(name, text, start, end, name, [pos]))
    for (word, pos), uses in by_word.items():
        drawn = Word(word, pos, len(uses), [lemma(word).lower()], True, uses)
        listed = dictionary.senses(lemma(word))
        yield drawn._replace(listed=listed, has_dictionary=dictionary.has_words)
