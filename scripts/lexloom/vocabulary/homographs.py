"""English forms with several lemmas, told apart by their neighbours: "dry leaves", "she leaves".

A linear model scores each role that the form can have. Its card is in `resources/homographs/`.
"""

from functools import cache, lru_cache
from itertools import chain, compress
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
ROLES = (
    "none",
    "noun",
    "noun -s",
    "verb",
    "verb -s",
    "verb -ing",
    "verb past",
    "adjective",
    "adverb",
)
SCALE = 16  # the weights are stored as whole numbers
WINDOW = np.arange(-3, 3)
GAPS = (",", ".", "?")  # for any punctuation, what lies beyond the sentence, and what is ignored
_DETERMINERS = "a an the this that these those my your his her its our their"
_OPEN_PHRASE = frozenset(f"{_DETERMINERS} {_DETERMINERS.title()} {_DETERMINERS.upper()}".split())


class _Model(NamedTuple):
    forms: set[str]  # the homographs, in lower case, capitalised and in capitals
    rows: dict[str, int]  # of each feature; row 0 is for those that it does not know
    weights: NDArray[np.int16]  # by row, place in the window and role
    lemmas: list[list[str | None]]  # by row and role
    is_possible: NDArray[np.bool_]  # whether there is such a lemma


@cache
def _model() -> _Model:
    stored = pq.ParquetFile(WEIGHTS).read()
    table = stored.drop("weights").to_pydict()
    rows = {feature: row for row, feature in enumerate(table["feature"])}
    numbers = stored["weights"].combine_chunks().flatten().to_numpy()
    weights = numbers.reshape(-1, len(WINDOW), len(ROLES))
    is_possible = np.array(table["lemmas"], object).astype(bool)
    forms = compress(rows, map(any, table["lemmas"]))
    cased = {x for form in forms for x in (form, form.capitalize(), form.upper())}
    return _Model(cased, rows, weights, table["lemmas"], is_possible)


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
    opens_phrase = np.fromiter(map(_OPEN_PHRASE.__contains__, [*tokens.forms, *GAPS]), bool)
    found[~opens_phrase[found[:, 1]], 0] = len(tokens.forms) + 2
    return np.asarray(found)


def role(form: str, lemma: str, kind: str) -> int:
    """Of a form in lower case, with one of LemmInflect's parts of speech."""
    if kind == "noun":
        return ROLES.index("noun -s" if form.endswith("s") and not form.endswith("ss") else "noun")
    if kind == "verb" and lemma != form:
        ending = "-s" if form.endswith("s") else "-ing" if form.endswith("ing") else "past"
        return ROLES.index(f"verb {ending}")
    return ROLES.index({"adj": "adjective", "adv": "adverb"}.get(kind, "verb"))


def scores(tokens: Tokens, places: NDArray[np.int64]) -> NDArray[np.int16]:
    """These tokens × roles: how well each fits, as log-odds times `SCALE`."""
    around, forms = windows(tokens, places), np.array([*tokens.forms, *GAPS], object)
    rows, weights = np.zeros((len(forms), 2), np.int32), _model().weights
    is_near = np.bincount(around.ravel(), minlength=len(forms)) > 0
    rows[is_near] = np.fromiter(chain(*map(_rows, forms[is_near])), np.int32).reshape(-1, 2)
    terms = (weights[rows[x, kind], n] for n, x in enumerate(around.T) for kind in (0, 1))
    return np.asarray(sum(terms))


def roles(tokens: Tokens) -> NDArray[np.int64]:
    """For each token, an index into `ROLES`: 0 if its form has one lemma."""
    model = _model()
    rows = np.array([_rows(x)[0] if x in model.forms else 0 for x in tokens.forms], np.int64)
    places = np.flatnonzero(rows[tokens.indexes])
    is_possible = model.is_possible[rows[tokens.indexes[places]]]
    found = np.zeros(len(tokens.indexes), np.int64)
    found[places] = np.where(is_possible, scores(tokens, places), -np.inf).argmax(1)
    return found


def word(form: str, role: int) -> Word | None:
    lemma = role and _model().lemmas[_rows(form)[0]][role]
    return Word(lemma, ROLES[role].split()[0]) if lemma else None


@lru_cache(262_144)
def _rows(form: str) -> tuple[int, int]:
    rows, (itself, kind) = _model().rows, features(form)
    return rows.get(itself, 0), rows.get(kind, 0)
