"""English forms with several lemmas, told apart by the words around them: "dry leaves", "she leaves".

A linear model scores each role that the form can have. Its card is in `resources/homographs/`.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow.parquet as pq
from numpy.typing import NDArray

from lexloom.files.tree import ROOT
from lexloom.lexicon import english, function_words
from lexloom.lexicon.parts_of_speech import Word
from lexloom.vocabulary.tokens import Tokens

# Cache keys see only code, so new weights need a new number.
WEIGHTS = ROOT / "resources" / "homographs" / "english-1.parquet"
ROLES = ("none", "noun", "noun -s", "verb", "verb -s", "verb -ing", "verb past", "adjective", "adverb")
WINDOW = np.arange(-3, 3)
GAPS = (",", ".", "?")  # for any punctuation, what lies beyond the sentence, and what is ignored
_DETERMINERS = frozenset("a an the this that these those my your his her its our their".split())


class _Model(NamedTuple):
    rows: dict[str, int]  # of each feature; row 0 is for those that it does not know
    weights: NDArray[np.int16]  # by row, place in the window and role
    lemmas: list[list[str | None]]  # by row and role
    is_possible: NDArray[np.bool_]  # whether there is such a lemma


@cache
def _model() -> _Model:
    table = pq.ParquetFile(WEIGHTS).read().to_pydict()
    rows = {feature: row for row, feature in enumerate(table["feature"])}
    weights = np.array(table["weights"], np.int16).reshape(-1, len(WINDOW), len(ROLES))
    return _Model(rows, weights, table["lemmas"], np.array(table["lemmas"], object).astype(bool))


def features(form: str) -> tuple[str, str]:
    """The word itself, and what its ending and the dictionary say of it."""
    lower = form.lower()
    ending = next((x for x in ("ss", "s", "ing", "ed", "ly") if lower.endswith(x)), "")
    is_closed = lower in function_words.ENGLISH or not lower[0].isalpha()
    kinds = ["closed"] if is_closed else sorted(english.readings(lower))
    return lower, f"-{ending} {' '.join(kinds)}"


def windows(tokens: Tokens, places: NDArray[np.int64]) -> NDArray[np.int32]:
    """The forms around each of these tokens, as indexes. `GAPS` follow the last form."""
    steps = np.where(tokens.joined(), 1, 2)
    steps[tokens.firsts()] = len(WINDOW)  # so that no window reaches another sentence
    spread = np.cumsum(steps)
    stream = np.full(steps.sum() + len(WINDOW), len(tokens.forms) + 1, np.int32)
    stream[spread[steps == 2] - 1] = len(tokens.forms)
    stream[spread] = tokens.indexes
    found = stream[spread[places, None] + WINDOW]
    # The first counts only before a noun phrase, where it tells a subject from an object:
    # "the train leaves in", "pick the basil leaves in".
    opens_phrase = np.array([x.lower() in _DETERMINERS for x in (*tokens.forms, *GAPS)])
    found[~opens_phrase[found[:, 1]], 0] = len(tokens.forms) + 2
    return np.asarray(found)


def roles(tokens: Tokens) -> NDArray[np.int64]:
    """For each token, an index into `ROLES`: 0 if its form has one lemma."""
    model, rows = _model(), np.array(list(map(_rows, [*tokens.forms, *GAPS])))
    is_possible = model.is_possible[rows[:, 0]]
    places = np.flatnonzero(is_possible.any(1)[tokens.indexes])
    scores = model.weights[rows[windows(tokens, places)], np.arange(len(WINDOW))[:, None]].sum((1, 2))
    found = np.zeros(len(tokens.indexes), np.int64)
    found[places] = np.where(is_possible[tokens.indexes[places]], scores, -np.inf).argmax(1)
    return found


def word(form: str, role: int) -> Word | None:
    lemma = role and _model().lemmas[_rows(form)[0]][role]
    return Word(lemma, ROLES[role].split()[0]) if lemma else None


@lru_cache(262_144)
def _rows(form: str) -> tuple[int, int]:
    rows, (itself, kind) = _model().rows, features(form)
    return rows.get(itself, 0), rows.get(kind, 0)
