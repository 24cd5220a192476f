"""Going through a shard of sentences with the run's word finder."""

from collections.abc import Iterator
from pathlib import Path
from typing import NotRequired, TypedDict

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexloom.corpus import store
from lexloom.lexicon import casing
from lexloom.lexicon.user_files import read_word_list
from lexloom.terminal.progress import bar
from lexloom.vocabulary.abbreviations import defined_words
from lexloom.vocabulary.finder import Found, FoundInAll, WordFinder

COLLOCATIONS = "collocations.tsv"
_COLUMNS = ["id", "text", "tags"]
_SENTENCES_AT_ONCE = 16_384


class Finding(TypedDict):
    """The settings that decide what counts as a word."""

    language: str
    lemmas: bool
    word_list: NotRequired[str]


def listed_words(finding: Finding) -> list[str]:
    return read_word_list(Path(finding["word_list"])) if "word_list" in finding else []


def found_collocations(folder: Path | None) -> list[str]:
    lines = (folder / COLLOCATIONS).read_text(encoding="utf-8").splitlines() if folder else []
    return [line.partition("\t")[0] for line in lines]


def excluded_words(path: str | None) -> set[str]:
    words = read_word_list(Path(path)) if path else []
    return {form for word in words for form in casing.lower_forms(word)}


def make_finder(
    finding: Finding,
    wordnet: Path | None,
    collocations: Path | None = None,
    abbreviations: Path | None = None,
) -> WordFinder:
    listed, defined = listed_words(finding), defined_words(abbreviations)
    exact = {word for word in defined if not word.islower()} - set(listed)
    known = {word.lower() for word in (*listed, *defined)}
    known |= {f"{word}s" for word in known}  # else the plural would take their uses
    terms = [term for term in found_collocations(collocations) if term.lower() not in known]
    return WordFinder(
        finding["language"],
        lemmatise=finding["lemmas"],
        wordnet=wordnet,
        listed={*listed, *defined, *terms},
        exact=exact,
    )


def scan(title: str, sentences: Path, finder: WordFinder) -> Iterator[tuple[int, str, Found]]:
    """The id, text and words of each sentence."""
    with bar(title, store.count_sentences([sentences]), "sentences") as progress:
        for ids, texts, tags in store.batches([sentences], _COLUMNS, _SENTENCES_AT_ONCE):
            plain = texts.to_pylist()
            found = finder.find_all(plain, store.as_tags(tags)).each()
            yield from zip(ids.to_pylist(), plain, found, strict=True)
            progress.update(len(ids))


def scan_batches(
    title: str, sentences: Path, finder: WordFinder, only: NDArray[np.int64] | None = None
) -> Iterator[tuple[pa.Array, FoundInAll]]:
    """The ids and words of many sentences at a time: of all, or of `only` those with these ids."""
    with bar(title, store.count_sentences([sentences]), "sentences") as progress:
        for batch in store.batches([sentences], _COLUMNS, _SENTENCES_AT_ONCE):
            ids, texts, tags = batch if only is None else batch.filter(np.isin(batch["id"], only))
            if len(ids):
                yield ids, finder.find_all(texts.to_pylist(), store.as_tags(tags))
            progress.update(len(batch))
