"""Going through a shard of sentences with the run's word finder."""

from collections.abc import Iterator
from pathlib import Path
from typing import NotRequired, TypedDict

import pyarrow as pa

from lexloom.corpus import store
from lexloom.lexicon import casing
from lexloom.lexicon.user_files import read_word_list
from lexloom.terminal.progress import bar
from lexloom.vocabulary.abbreviations import defined_words
from lexloom.vocabulary.finder import FoundInAll, WordFinder
from lexloom.vocabulary.lemma_table import read_lemmas

COLLOCATIONS = "collocations.tsv"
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
    lemmas: Path | None = None,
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
        chosen=read_lemmas(lemmas) if lemmas else None,
    )


def batches(title: str, sentences: Path) -> Iterator[pa.RecordBatch]:
    """The ids, texts and tags of many sentences at a time, in order of id."""
    with bar(title, store.count_sentences([sentences]), "sentences") as progress:
        for batch in store.batches([sentences], ["id", "text", "tags"], _SENTENCES_AT_ONCE):
            yield batch
            progress.update(len(batch))


def scan(batch: pa.RecordBatch, finder: WordFinder) -> FoundInAll:
    return finder.find_all(batch["text"].to_pylist(), store.as_tags(batch["tags"]))
