"""Going through a shard of sentences with the run's word finder."""

import gc
from collections.abc import Iterator
from pathlib import Path
from typing import NotRequired, TypedDict

from lexloom.corpus import store
from lexloom.lexicon.user_files import read_word_list
from lexloom.progress import bar
from lexloom.textfiles import read_rows
from lexloom.vocabulary.finder import Found, WordFinder

COLLOCATIONS = "collocations.tsv"


class Finding(TypedDict):
    """The settings that decide what counts as a word."""

    language: str
    lemmas: bool
    word_list: NotRequired[str]


def listed_words(finding: Finding) -> list[str]:
    return read_word_list(Path(finding["word_list"])) if "word_list" in finding else []


def found_collocations(folder: Path | None) -> list[str]:
    return [cells[0] for _, cells in read_rows(folder / COLLOCATIONS)] if folder else []


def make_finder(finding: Finding, wordnet: Path | None, collocations: Path | None) -> WordFinder:
    listed = listed_words(finding)
    known = {word.lower() for word in listed}
    listed += [term for term in found_collocations(collocations) if term.lower() not in known]
    return WordFinder(
        finding["language"], lemmatise=finding["lemmas"], wordnet=wordnet, listed=listed
    )


def scan(title: str, sentences: Path, finder: WordFinder) -> Iterator[tuple[int, str, Found]]:
    """The id, text and words of each sentence."""
    gc.set_threshold(200_000)  # scanning makes millions of small objects and no cycles
    with bar(title, store.count_sentences([sentences]), "sentences") as progress:
        for sentence_id, text, tags in store.scan(sentences):
            yield sentence_id, text, finder.find(text, tags)
            progress.update()
