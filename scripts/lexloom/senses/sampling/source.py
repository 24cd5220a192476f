"""A run's corpus, with what is needed to read its grammar."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lexloom.corpus import store
from lexloom.dictionary.opening import WORDNET, open_dictionary
from lexloom.dictionary.senses import Dictionary
from lexloom.lexicon.parts_of_speech import Word
from lexloom.lexicon.wordnet_source import Database
from lexloom.senses.sampling.counted_text import CountedText


class Source(NamedTuple):
    text: CountedText
    sentences: Sequence[Path]  # with their parses, if they have any
    language: str
    dictionary: Dictionary
    counts: Mapping[Word, float] | None  # for the tagger; None where it has nothing to do


def open_source(
    counts: Sequence[Path],
    sentences: Sequence[Path],
    language: str,
    dictionary: str,
    wordnet: Database | None,
) -> Source:
    opened, priors = open_dictionary(dictionary, wordnet), None
    if language == "en" and store.analysed_share(sentences[0]) < 0.5:
        counted = open_dictionary(WORDNET, wordnet) if wordnet and dictionary != WORDNET else opened
        priors = counted.counts() if wordnet else {}
    return Source(CountedText(counts), sentences, language, opened, priors)
