"""Periods with known change, made of SemCor's uses of words that the sense space never saw."""

import json
import random
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import jensenshannon

from lexloom import SenseEncoder
from lexloom.contexts.marking import Marked
from lexloom.files.text import read_lines
from lexloom.lexicon.function_words import ENGLISH
from lexloom.sense_space.training.held_out import is_held_out

FEWEST, MOST, SIDE = 30, 160, 16  # uses of a word; words of context, as in a run
SIZES = (6, 12, 25, 50, 50, 100, 100, 100)  # of a period's sample


class Tagged(NamedTuple):
    use: Marked
    sense: str
    is_fiction: bool


class Plant(NamedTuple):
    rows: np.ndarray  # the sampled uses
    changed: bool
    degree: float


def read_words(semcor: Path) -> dict[tuple[str, str], list[Tagged]]:
    """By lemma and part of speech."""
    words = defaultdict(list)
    for row in map(json.loads, read_lines(semcor, composed=False)):
        for use in row["uses"]:
            lemma = use["lemma"].lower()
            if is_held_out(lemma) and lemma.isalpha() and lemma not in ENGLISH:
                marked = Marked(row["text"], use["start"], use["end"]).near(SIDE)
                is_fiction = bool(re.search("br-[k-r]", row["document"]))
                words[lemma, use["pos"]].append(Tagged(marked, use["synset"], is_fiction))
    frequent = sorted(word for word, uses in words.items() if len(uses) >= FEWEST)
    return {x: random.Random(0).sample(words[x], min(len(words[x]), MOST)) for x in frequent}


def encoded(words: dict[tuple[str, str], list[Tagged]], file: Path) -> list[np.ndarray]:
    if not file.exists():
        spans = [x.use for uses in words.values() for x in uses]
        np.save(file, SenseEncoder(precision="int8").embed(spans))
    return np.split(np.load(file), np.cumsum(list(map(len, words.values())))[:-1])


def by_genre(uses: list[Tagged], lots: np.random.Generator) -> np.ndarray:
    """Which are later, in periods that differ in size and in their share of fiction."""
    is_fiction = np.array([x.is_fiction for x in uses])
    odds = np.exp(lots.uniform(-0.7, 0.7) + lots.uniform(0, 4) * (is_fiction - is_fiction.mean()))
    return lots.random(len(uses)) < odds / (1 + odds)


def one_sided(senses: np.ndarray, later: np.ndarray) -> tuple[np.ndarray, float]:
    """As in DWUG: the senses that are all but absent from a period, and the shares' distance."""
    names, numbers = np.unique(senses, return_inverse=True)
    table = np.zeros((len(names), 2))
    np.add.at(table, (numbers, later.astype(int)), 1)
    absent, attested = (table.sum(0) / 100).round(), (table.sum(0) / 10).round().clip(3, 5)
    is_changed = ((table <= absent) & (table >= attested)[:, ::-1]).any(1)
    return names[is_changed], float(np.nan_to_num(jensenshannon(*table.T, base=2)))


def plant(senses: np.ndarray, later: np.ndarray, lots: np.random.Generator) -> Plant | None:
    """Takes a sense out of one period, or a change out of both, or leaves the word as it is.

    The truth is that of all the uses that are left. A method then gets a sample of them.
    """
    is_kept, way = np.ones(len(senses), bool), lots.random()
    names, counts = np.unique(senses, return_counts=True)
    if way < 0.3 and len(names[counts >= 4]) > 1:
        is_new, side = senses == lots.choice(names[counts >= 4]), later == (lots.random() < 0.7)
        is_kept = ~is_new | side & (lots.random(len(senses)) < lots.uniform(0.15, 1.5))
    elif way > 0.75:
        is_kept = ~np.isin(senses, one_sided(senses, later)[0])
    if min(np.sum(is_kept & later), np.sum(is_kept & ~later)) < 10:
        return None
    changed, degree = one_sided(senses[is_kept], later[is_kept])
    sides = (lots.permutation(np.flatnonzero(is_kept & x)) for x in (later, ~later))
    rows = np.concatenate([x[: lots.choice(SIZES)] for x in sides])
    return Plant(np.sort(rows), bool(len(changed)), degree)
