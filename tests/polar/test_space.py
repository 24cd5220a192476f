"""The algebra of a space, and the naming of its axes."""

import shutil

import numpy as np
import pytest

from lexloom import LexloomError, PolarSpace
from lexloom.contexts.marking import Marked
from lexloom.polar.methods import basis, projection
from lexloom.polar.oracle.axes import Axis, Oracle, Pole, Use
from lexloom.polar.spaces.blends import find_blend
from lexloom.polar.spaces.building import build_space
from lexloom.polar.spaces.space import Space
from runs import REPO


def toy_oracle(axes, uses=4):
    poles = [Pole(f"p{n}", f"w{n}", "") for n in range(2 * axes)]
    return Oracle(
        [Axis(f"a{n}", *poles[2 * n : 2 * n + 2]) for n in range(axes)],
        [Use(x.key, Marked.alone(x.word, f" {n}")) for x in poles for n in range(uses)],
        [],
    )


@pytest.mark.parametrize("axes", [3, 12])
def test_the_change_of_basis_and_the_projection(axes):
    vectors = np.random.default_rng(0).normal(size=(8 * axes, 6)).astype(np.float32)
    space = build_space(toy_oracle(axes), vectors, weigh=basis.weights)
    np.testing.assert_allclose(
        space.directions[0], vectors[4:8].mean(0) - vectors[:4].mean(0), atol=1e-6
    )
    offset = 2 * space.directions[1]
    coordinates = space.coordinates(space.centre + offset)
    np.testing.assert_allclose(coordinates @ space.directions, offset, atol=1e-5)
    assert axes > 6 or np.allclose(coordinates, [0, 2, 0], atol=1e-5)
    scores = build_space(toy_oracle(axes), vectors, weigh=projection.weights).coordinates(vectors)
    np.testing.assert_allclose([scores.mean(0), scores.std(0) - 1], 0, atol=1e-5)


def test_selection_and_reliability():
    directions = np.array([[9, 0, 0], [8, 1, 0], [0, 0, 3], [0, 0, 0]], np.float32)
    vectors = np.repeat(np.stack([-directions, directions], 1).reshape(-1, 3), 4, 0)
    vectors[-8:] = [[0, 1, 0], [0, -1, 0.5]] * 2 + [[0, -1, 0], [0, 1.5, 0]] * 2  # halves disagree

    def build(**options):
        return build_space(
            toy_oracle(4), vectors, weigh=projection.weights, is_standardised=True, **options
        )

    assert {axis.name for axis in build(count=2, by="variance").axes} == {"a0", "a1"}
    assert "a1" not in {axis.name for axis in build(count=2, by="orthogonality").axes}
    assert build().reliability == pytest.approx([1, 1, 1, 0])
    assert build().strongest(np.array([1, -2, 0, 9]), 2, 0.5) == [1, 0]


@pytest.mark.parametrize(("rare", "shown"), [(4, 1), (7, 0), (-4, 0), (1, 1)])
def test_a_rare_sense_is_shown_only_if_it_leads_by_far(rare, shown):
    poles = [[Pole(f"{word}.a.0{sense}", word, "") for word in ("dry", "wet")] for sense in (4, 1)]
    axes = [Axis(f"{left.key}:{right.key}", left, right) for left, right in poles]
    space = Space(axes, [1, 1], np.eye(2), np.eye(2), np.zeros(2), [])
    assert space.strongest(np.array([rare, 3]), 2) == [shown]


def test_a_blend_is_the_mean_of_its_axes():
    axes = toy_oracle(3).axes
    axes[2] = axes[2]._replace(name="c++")
    space, values = Space(axes, [1] * 3, np.eye(3), np.eye(3), np.zeros(3), []), np.array([1, 4, 9])
    blend = find_blend("a0 + w3:w2", space)
    assert (blend.values(values), blend.as_axis(axes).left.word) == (-1.5, "w0/w3")
    assert find_blend("c++", space).values(values) == 9
    for name, message in {"a0 +": "an axis on each side", "a0+a7": "no axis 'a7'"}.items():
        with pytest.raises(LexloomError, match=message):
            find_blend(name, space)


def test_best_keeps_to_a_model_that_is_asked_for_even_the_default(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    recipe = PolarSpace(model="bert-base-uncased")._recipe
    assert (recipe.encoder.model, recipe.layers) == ("bert-base-uncased", [-2])


def test_a_run_that_was_killed_while_publishing_still_gives_its_space(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(REPO / "tests/formats/1/polar", "results/.polar.replaced")
    assert PolarSpace().axes == PolarSpace(REPO / "tests/formats/1").axes
