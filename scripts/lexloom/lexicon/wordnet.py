"""WordNet 3.0, as the tables that the `wordnet` stage writes."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from lexloom.lexicon.parts_of_speech import CONTENT, Word

SENSES = "senses.parquet"
FORMS = "forms.parquet"
ANTONYMS = "antonyms.parquet"


def _rows(path: Path, *columns: str) -> "zip[tuple[Any, ...]]":
    table = pq.read_table(path, columns=list(columns) or None)
    return zip(*(column.to_pylist() for column in table), strict=True)


def spelling(lemma: Any) -> str:
    """Of one of NLTK's lemmas, with spaces between its words."""
    return str(lemma.name()).replace("_", " ")


def definition(synset: Any) -> str:
    """NLTK takes the quotations out of a gloss, but leaves their punctuation and their authors."""
    text = str(synset.definition())
    return re.split(r"\s*[;:]\s*(?:[;,-]|$)", text)[0].rstrip(", ") if synset.examples() else text


def forms(folder: Path) -> dict[str, Word]:
    """The likeliest reading of each lower-case form."""
    return {form: Word(lemma, pos) for form, lemma, pos in _rows(folder / FORMS)}


def lemmas(folder: Path) -> set[Word]:
    return {Word(lemma, pos) for lemma, pos in _rows(folder / SENSES, "lemma", "pos")}


def senses(folder: Path) -> list[tuple[str, str, int, list[str]]]:
    """Each one's lemma, synset, tagged uses and broader synsets."""
    return list(_rows(folder / SENSES, "lemma", "synset", "uses", "broader"))


def synonym_groups(folder: Path, pos_of: Mapping[str, str]) -> list[list[str]]:
    """The given words by synset. A word whose part of speech is known keeps to its synsets."""
    members = defaultdict(list)
    for lemma, pos, synset in _rows(folder / SENSES, "lemma", "pos", "synset"):
        if lemma in pos_of and (pos_of[lemma] == pos or pos_of[lemma] not in CONTENT):
            members[synset].append(lemma)
    return list(members.values())


def antonyms(folder: Path) -> list[tuple[str, ...]]:
    return list(_rows(folder / ANTONYMS))
