"""A word's senses in all periods together, and those of them that come or go."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexloom.change.contextual import evidence
from lexloom.change.contextual.evidence import COMMON, Evidence, Mask
from lexloom.sense_space.clustering import Labels, by_size, centres, cluster, join_forms, joined
from lexloom.vectors.table import Matrix

SENSE, TOPIC, NAME = "sense", "topic", "name"
_FEWEST, _SMALLEST = 3, 0.02
_ONE_SENSE = 0.75  # the cosine from which two groups with one definition are joined
_ONE_MEANING, _ONE_DEFINITION = 0.85, 0.6  # and from which one is a topic: alone, or if so linked
_LOPSIDED = 4  # the ratio of the two shares of a sense that comes or goes
_CAPITALISED, _ENOUGH_USES = 0.75, 5
_LESSER = 0.6  # what a new name or topic counts for, beside a new sense


class Sample(NamedTuple):
    vectors: Matrix
    forms: Sequence[str]
    periods: Labels
    capitals: NDArray[np.float64]  # 1 or 0 inside a sentence, where that tells a name; else NaN
    listed: Matrix | None  # each use's chance of each of the dictionary's senses


class Shift(NamedTuple):
    evidence: Evidence
    senses: Labels  # of each use
    later: Mask
    kinds: list[str]  # of each sense


def measure(sample: Sample, likeness: float) -> Shift:
    """More than two periods are cut in two where a sense most clearly comes or goes."""
    vectors, listed = sample.vectors, sample.listed
    senses = join_forms(cluster(vectors, likeness, _FEWEST, _SMALLEST), vectors, sample.forms)
    if listed is not None:
        senses = joined(senses, vectors, partial(_needed, listed))
    cuts = [sample.periods >= cut for cut in np.unique(sample.periods)[1:]]
    later = max(cuts, key=lambda x: (_clarity(sides(senses, x)), min(x.sum(), (~x).sum())))
    kinds = _kinds(sample, senses, later)
    is_word = np.array(kinds)[senses] != NAME
    is_left = min(np.sum(is_word & later), np.sum(is_word & ~later)) >= _ENOUGH_USES
    rows = is_word if is_left else np.ones_like(is_word)
    listed = None if listed is None else listed[rows]
    found = evidence.gather(vectors[rows], later[rows], listed, senses[rows])
    moving = set(np.array(kinds)[one_sided(sides(senses, later)).any(1)])
    if (not is_left and NAME in kinds) or moving - {NAME} == {TOPIC}:
        found = Evidence(*(_LESSER * x for x in found))._replace(uses=found.uses)
    return Shift(found, senses, later, kinds)


def sides(senses: Labels, later: Mask) -> NDArray[np.int64]:
    """Each sense's uses before the cut, and from it on."""
    return np.stack(
        [np.bincount(senses[x], minlength=senses.max() + 1) for x in (~later, later)], 1
    )


def one_sided(table: NDArray[np.int64]) -> Mask:
    """For senses × two sides: whether the sense is all but that side's alone."""
    shares, smoothed = table / table.sum(0), (table + 0.5) / (table.sum(0) + 1)
    is_rare_elsewhere = (smoothed > _LOPSIDED * smoothed[:, ::-1]) & (shares[:, ::-1] < COMMON)
    return np.asarray(is_rare_elsewhere & (table >= _FEWEST))


def with_rare_sense(shift: Shift, vectors: Matrix) -> Shift:
    """For a word that has changed, though no group shows it: its most isolated uses are one."""
    if one_sided(sides(shift.senses, shift.later)).any():
        return shift
    apart = evidence.isolation(vectors, shift.later)
    first = int(apart.argmax())
    is_rare = (apart > apart[first] / 2) & (shift.later == shift.later[first])
    is_rare &= shift.senses == shift.senses[first]
    if is_rare.sum() < _FEWEST or is_rare.sum() == np.sum(shift.senses == shift.senses[first]):
        return shift
    senses = by_size(old := np.where(is_rare, len(shift.kinds), shift.senses))
    kinds = [[*shift.kinds, SENSE][old[senses == n][0]] for n in range(senses.max() + 1)]
    return shift._replace(senses=senses, kinds=kinds)


def _alike(listed: Matrix, senses: Labels) -> Mask:
    """For each two senses, whether the dictionary has one definition for both."""
    linked = centres(listed, senses).argmax(1)
    return np.asarray(linked[:, None] == linked)


def _needed(listed: Matrix, senses: Labels) -> Matrix:
    return np.where(_alike(listed, senses), _ONE_SENSE, np.inf).astype(np.float32)


def _clarity(table: NDArray[np.int64]) -> float:
    shares = table / table.sum(0)
    return round(float((one_sided(table) * (shares - 3 * shares[:, ::-1])).max()), 1)


def _kinds(sample: Sample, senses: Labels, later: Mask) -> list[str]:
    """A topic is a one-sided group whose meaning the other period has too."""
    table, found = sides(senses, later), centres(sample.vectors, senses)
    is_near = found @ found.T > _ONE_MEANING
    if sample.listed is not None:
        is_near = _alike(sample.listed, senses) & (found @ found.T > _ONE_DEFINITION)
    is_topic = (one_sided(table) & (is_near @ (table >= _FEWEST))[:, ::-1]).any(1)
    is_topic &= is_near.sum(1) > 1
    kinds = []
    for sense, has_twin in enumerate(is_topic):
        capitals = sample.capitals[(senses == sense) & ~np.isnan(sample.capitals)]
        is_name = len(capitals) >= _FEWEST and capitals.mean() >= _CAPITALISED
        kinds.append(NAME if is_name else TOPIC if has_twin else SENSE)
    return kinds
