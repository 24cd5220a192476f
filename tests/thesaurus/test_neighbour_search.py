"""Finding and re-ranking each word's neighbours."""

import sys

import numpy as np
import pytest
from gensim.models import KeyedVectors

from lexloom.thesaurus.vectors.reranking import rerank, write_uses
from lexloom.vectors.lists import NeighbourLists
from lexloom.vectors.neighbours import nearest
from lexloom.vectors.table import WordVectors, unit


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape).astype(np.float32)


def test_neighbours_are_gensims():
    vectors = WordVectors([f"w{n:04}" for n in range(1300)], noise(1300, 16))
    lists, model = nearest(vectors, 10), KeyedVectors(16)
    model.add_vectors(*vectors)
    for row in range(0, 1300, 37):
        words, scores = zip(*model.most_similar(vectors.words[row]), strict=True)
        assert tuple(vectors.words[n] for n in lists.neighbours[row]) == words
        np.testing.assert_allclose(lists.scores[row], scores, atol=1e-5)


def test_ties_sort_by_word():
    lists = nearest(WordVectors(list("abcdefgh"), np.ones((8, 4), np.float32)), 3)
    assert lists.neighbours[[0, 2, 7]].tolist() == [[1, 2, 3], [0, 1, 3], [0, 1, 2]]


@pytest.mark.parametrize("hubness", [0, 5])
def test_torch_finds_the_same_neighbours(hubness):
    matrix = noise(300, 8)
    matrix[100:120] = 0  # these tie with every word
    vectors = WordVectors([f"{n:03}" for n in range(300)], matrix)
    ours, torchs = (nearest(vectors, 10, hubness=hubness, device=x) for x in (None, "cpu"))
    np.testing.assert_array_equal(ours.neighbours[:, :3], torchs.neighbours[:, :3])
    np.testing.assert_allclose(ours.scores, torchs.scores, atol=1e-6)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere every search is exact")
@pytest.mark.parametrize("hubness", [0, 10])
@pytest.mark.slow
def test_shortlists_find_the_first_ten(hubness):
    vectors = WordVectors([f"{n:04}" for n in range(5000)], noise(5000, 101) + 2)
    exact, found = (nearest(vectors, 100, hubness=hubness, exact_up_to=x) for x in (5000, 4999))
    assert (found.neighbours[:, :10] == exact.neighbours[:, :10]).mean() > 0.99
    assert not np.array_equal(found.neighbours, exact.neighbours)
    np.testing.assert_allclose(np.median(found.scores, 0), np.median(exact.scores, 0), atol=2e-3)
    assert not (found.neighbours == np.arange(5000)[:, None]).any()


def test_hubness_correction_ranks_by_csls():
    matrix = noise(30, 6)
    cosines = unit(matrix) @ unit(matrix).T - 9 * np.eye(30)
    crowding = np.sort(cosines)[:, -4:].mean(1)
    expected = np.argsort(crowding + crowding[:, None] - 2 * cosines)[:, :5]
    lists = nearest(WordVectors(list(map(str, range(30))), matrix), 5, hubness=4)
    np.testing.assert_array_equal(lists.neighbours, expected)


def test_reranking_prefers_a_shared_sense(tmp_path):
    money, river, other = np.eye(3, dtype="f")
    write_uses(
        [np.stack([money, river]), other[None], np.stack([other, river])], (3, 10, 3), tmp_path
    )
    neighbours, scores = np.array([[1, 2], [0, 2], [0, 1]], "i"), np.full((3, 2), [0.6, 0.4], "f")
    lists = rerank(NeighbourLists(["bank", "other", "shore"], neighbours, scores), tmp_path, 0.5)
    assert lists.neighbours[0].tolist() == [2, 1]
    np.testing.assert_allclose(lists.scores[0], [0.7, 0.3])
