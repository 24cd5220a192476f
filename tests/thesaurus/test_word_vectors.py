import sys

import numpy as np
import pytest
import torch
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model
from numpy.random import default_rng

from lexloom import LexloomError
from lexloom.thesaurus import paragram
from lexloom.thesaurus.fallback import fill_gaps
from lexloom.thesaurus.methods.pca import word_vector as direction
from lexloom.thesaurus.methods.retrofit import retrofit
from lexloom.thesaurus.methods.whitened import means_and_transform
from lexloom.thesaurus.reranking import rerank, write_uses
from lexloom.thesaurus.selection import select
from lexloom.thesaurus.tokens import Block
from lexloom.vectors.files import load_vectors, write_word2vec
from lexloom.vectors.lists import NeighbourLists
from lexloom.vectors.neighbours import nearest
from lexloom.vectors.table import WordVectors, unit


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape).astype(np.float32)


@pytest.mark.parametrize(
    ("strategy", "angles"), [("closest", {0, 5}), ("farthest", {-60, 50}), ("uniform", {0, -60})]
)
def test_selection(strategy, angles):
    degrees = np.array([50, 0, -60, 5, -20, 25])
    vectors = np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], 1)
    assert set(degrees[select(vectors, strategy, 2)]) == angles
    assert len(select(vectors, strategy, 10)) == 6


def test_pca_is_the_first_singular_vector_on_the_side_of_the_mean():
    vectors = noise(6, 20) + 1
    expected = np.linalg.svd(vectors).Vh[0]
    np.testing.assert_allclose(direction(vectors), expected * np.sign(expected.sum()), atol=1e-5)
    np.testing.assert_allclose(direction(-vectors), -direction(vectors), atol=1e-5)


def test_paragram_equals_autograd_with_adagrad_batch_by_batch():
    settings = paragram.Paragram(0.6, 0.01, 4, 2, 0.05, 0.1, False)
    start = torch.from_numpy(noise(14 * 3, 8))
    pairs = [3 * word + paragram.all_pairs(3) for word in range(14)]
    found = paragram.train(start, pairs, settings, np.random.default_rng(1))

    random, vectors = np.random.default_rng(1), start.clone().requires_grad_()
    optimiser = torch.optim.Adagrad([vectors], 0.05, initial_accumulator_value=0.1, eps=0)
    for _ in range(2):
        for batches, choices in paragram._batches(pairs, 4, 800, random):
            for rows, negatives in zip(batches.reshape(len(batches), -1), choices, strict=True):
                x = torch.nn.functional.normalize(vectors[rows])
                loss = 0.01 / 2 * (vectors[rows] - start[rows]).square().sum()
                for n, negative in enumerate(negatives):
                    rivals = [m for m in range(len(rows)) if rows[m] // 3 != rows[n] // 3]
                    if negative < 0:
                        negative = max(rivals, key=lambda m: (x[n] @ x[m]).item())
                    assert negative in rivals
                    loss = loss + (0.6 + x[n] @ x[negative] - x[n] @ x[n ^ 1]).relu()
                optimiser.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_value_([vectors], 2)
                optimiser.step()
    assert (found - start).abs().max() > 0.05
    np.testing.assert_allclose(found, vectors.detach(), atol=1e-5)


def test_paragram_does_not_depend_on_how_much_a_device_takes_at_once(monkeypatch):
    def train(rows):
        monkeypatch.setitem(paragram._ROWS_AT_ONCE, "cpu", rows)
        settings = paragram.Paragram(0.6, 1e-9, 50, 1, 0.05, 0.1, False)
        pairs = [2 * word + paragram.all_pairs(2) for word in range(1020)]
        return paragram.train(torch.from_numpy(noise(2040, 8)), pairs, settings, default_rng(1))

    usual = train(800)
    np.testing.assert_allclose(train(10**6), usual, atol=1e-6)
    monkeypatch.setattr(paragram, "_UNSEEN_PULL", 0)
    np.testing.assert_allclose(train(800), usual, atol=1e-6)


def test_retrofitting_reaches_its_fixed_point():
    moved = retrofit(WordVectors(list("abc"), np.eye(3)), {"a": ["b"], "b": ["a"]}, 30).matrix
    np.testing.assert_allclose(moved, [[2 / 3, 1 / 3, 0], [1 / 3, 2 / 3, 0], [0, 0, 1]], atol=1e-6)


def test_a_rare_word_is_moved_among_the_others():
    vectors = noise(4, 5)
    built = WordVectors(list("abd"), vectors[[0, 1, 3]])
    filled = fill_gaps(built, WordVectors(list("abcd"), 3 * vectors + 7))
    np.testing.assert_allclose(filled.matrix, vectors, atol=1e-5)


def keyed(vectors):
    model = KeyedVectors(vectors.matrix.shape[1])
    model.add_vectors(*vectors)
    return model


def test_neighbours_are_gensims():
    vectors = WordVectors([f"w{n:04}" for n in range(1300)], noise(1300, 16))
    lists, model = nearest(vectors, 10), keyed(vectors)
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


@pytest.mark.parametrize("options", [{}, {"binary": True}, {"write_header": False}])
def test_vector_files(tmp_path, options):
    vectors = WordVectors(["Cat", "null", "ice_cream", "Null"], noise(4, 5))
    keyed(vectors).save_word2vec_format(tmp_path / "v", **options)
    found = load_vectors(tmp_path / "v", ["null", "cat", "dog", "ice cream"])
    assert found.words == ["cat", "ice cream", "null"]
    np.testing.assert_allclose(found.matrix, vectors.matrix[[0, 2, 1]], atol=1e-6)


def test_a_fasttext_model_covers_unseen_words(tmp_path):
    model = FastText([["cat", "dog"]] * 9, vector_size=5, bucket=100)
    save_facebook_model(model, str(tmp_path / "v.bin"))
    found = load_vectors(tmp_path / "v.bin", ["cat", "cats"])
    np.testing.assert_allclose(found.matrix, model.wv[["cat", "cats"]], atol=1e-6)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 2\na 1 2\nb 1\n", "line 3"),
        ("3 2\na 1 2\nb 1 2\n", "truncated"),
        ("a 1 2\nb nan 1\n", "NaN"),
    ],
)
def test_faulty_vector_files(tmp_path, text, message):
    (tmp_path / "v").write_text(text)
    with pytest.raises(LexloomError, match=message):
        load_vectors(tmp_path / "v", ["a", "b"])


def test_words_that_would_collide_in_a_vector_file_are_refused(tmp_path):
    with pytest.raises(LexloomError, match="both be written 'a_b'"):
        write_word2vec(WordVectors(["a b", "a_b"], noise(2, 2)), tmp_path / "v")


def test_whitening_evens_out_the_variance_within_words():
    within = noise(4000, 3) * [10, 1, 3]
    tokens = Block(
        (within + np.repeat(noise(400, 3) * 50, 10, 0)).astype("f"), np.arange(0, 4001, 10)
    )
    means, transform = means_and_transform([tokens], 1)
    covariance = np.cov(((tokens.vectors - np.repeat(means, 10, 0)) @ transform).T)
    np.testing.assert_allclose(covariance / covariance[2, 2], np.eye(3), atol=0.05)
    _, transform = means_and_transform([Block(noise(5, 3), np.arange(6))], 1)
    np.testing.assert_allclose(transform @ transform.T * 3, np.eye(3), atol=1e-6)


def test_reranking_prefers_a_shared_sense(tmp_path):
    money, river, other = np.eye(3, dtype="f")
    write_uses([np.stack([money, river]), other[None], np.stack([other, river])], 3, 3, tmp_path)
    neighbours, scores = np.array([[1, 2], [0, 2], [0, 1]], "i"), np.full((3, 2), [0.6, 0.4], "f")
    lists = rerank(NeighbourLists(["bank", "other", "shore"], neighbours, scores), tmp_path, 0.5)
    assert lists.neighbours[0].tolist() == [2, 1]
    np.testing.assert_allclose(lists.scores[0], [0.7, 0.3])
