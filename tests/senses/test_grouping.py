"""From the vectors of a word's uses to its senses, with edits."""

import numpy as np
import pytest

from lexloom.contexts.marking import unmark
from lexloom.sense_space.clustering import by_size
from lexloom.senses.drafting.edits import Edit
from lexloom.senses.drafting.grouping import group
from lexloom.senses.method_steps import clusterer
from lexloom.senses.settings import Variants
from lexloom.settings.schema import resolve
from lexloom.vectors.table import unit

AXES = np.eye(256, dtype=np.float32)


def near(*axes, noise=0.02, seed=0):
    scatter = np.random.default_rng(seed).normal(0, noise, (len(axes), 256))
    return unit((AXES[list(axes)] + scatter).astype(np.float32))


def cluster(vectors, forms=None):
    linkage = clusterer("linkage", Variants(resolve()).recipe("best").linkage.model_dump())
    return linkage(vectors, forms or ["word"] * len(vectors)).tolist()


@pytest.mark.parametrize("seed", range(5))
def test_clusters_need_strong_evidence(seed):
    assert cluster(near(*[0] * 50, seed=seed)) == [0] * 50
    assert cluster(near(*[0] * 47, 1, 2, 3, seed=seed)) == [0] * 50
    found = cluster(near(*[0] * 6, *[1] * 30, *[2] * 14, seed=seed))
    assert found == [2] * 6 + [0] * 30 + [1] * 14


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_few_uses_are_one_sense(count):
    assert cluster(near(*range(count))) == [0] * count


def test_ties_in_size_go_by_the_first_use():
    assert by_size(np.array([7, 3, 3, 9, 9, 7, 5, 5, 5])).tolist() == [1, 2, 2, 3, 3, 1, 0, 0, 0]


def test_the_dictionary_parts_a_mixed_group_and_joins_near_ones():
    def found(noise, linked):
        vectors = unit(near(*[0] * 20, noise=noise) + 0.4 * AXES[[1] * 12 + [2] * 8])
        linkage = clusterer("linkage", Variants(resolve()).recipe("best").linkage.model_dump())
        return linkage(vectors, ["word"] * 20, AXES[linked, :2] if linked else None).tolist()

    two = [0] * 12 + [1] * 8
    assert found(0.02, None) == found(0.02, [0] * 20) == [0] * 20 and found(0.02, two) == two
    assert found(0.03, None) == two and found(0.03, [0] * 20) == [0] * 20


def edited(*edits):
    """Senses of 4, 3 and 2 uses. An edit names its sentences by their axes."""
    clusters = np.repeat([0, 1, 2], [4, 3, 2])
    anchored = [
        (Edit("w", action, "[w]", value), AXES[[axes[0], axes[-1]]])
        for action, axes, value in edits
    ]
    return group(clusters, near(*clusters), anchored)


def test_edits_fall_on_the_nearest_sense_and_the_rest_are_renumbered():
    merged = edited(("rename", [2], "lamp"), ("merge", [1, 2], "[w]"))
    assert merged.senses.tolist() == [2] * 4 + [1] * 5 and merged.edits[1, "rename"]
    dropped = edited(("drop", [0], ""), ("rename", [2], "lamp"))
    assert dropped.senses.tolist() == [0] * 4 + [1] * 3 + [2] * 2 and dropped.edits[2, "rename"]
    assert dropped.centres.argmax(1).tolist() == [1, 2]


def on_lines(clusters, vectors, *edits):
    """An edit names its sentences by their rows."""
    lines = [unmark(f"[w] {n}") for n in range(len(clusters))]
    made = [
        (Edit("w", action, str(lines[a]), str(lines[b]) if a != b else "x"), vectors[[a, b]])
        for action, a, b in edits
    ]
    return group(np.array(clusters), vectors, made, lines)


def test_a_stray_line_names_no_sense():
    found = on_lines([0] * 9 + [1] * 3, near(*[0] * 8, 5, 1, 1, 1), ("drop", 8, 8))
    assert found.senses.min() == 1 and "no sense is like" in found.notices[0]


def test_a_definition_stays_when_its_line_leaves_and_the_later_move_holds():
    clusters = [0] * 6 + [1] * 3
    found = on_lines(clusters, near(*clusters), ("define", 0, 0), ("move", 0, 7))
    assert found.senses[0] == 2 and found.edits[1, "define"]
    found = on_lines(clusters, near(*clusters), ("move", 0, 7), ("move", 0, 1))
    assert found.senses[0] == found.moved["[w] 0"] == 1


@pytest.mark.parametrize("seed", range(20))
def test_a_split_parts_its_two_lines(seed):
    found = on_lines([0] * 20, near(*[0] * 20, seed=seed), ("split", 0, 1))
    assert found.senses[0] != found.senses[1]


def test_an_edit_that_no_longer_fits_is_reported_and_loses_nothing():
    clusters, between = np.repeat([0, 1], [40, 10]), unit(AXES[[0, 0]] + 1.2 * AXES[[9]])  # 0.64
    gone = group(clusters, near(*clusters), [(Edit("w", "drop", "[w]"), between)])
    assert gone.senses.min() == 1 and "no sense is like that sentence" in gone.notices[0]
    last = edited(("merge", [0, 1], "[w]"), ("drop", [2], ""), ("drop", [1], ""))
    assert last.senses.tolist() == [1] * 7 + [0] * 2 and "only sense left" in last.notices[0]
