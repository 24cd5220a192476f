"""Calling a method's function, in a run and in a look-up alike."""

from collections.abc import Mapping, Sequence
from typing import Any

from lexloom.sense_space.clustering import Clusterer, Labels, by_size, join_forms
from lexloom.settings import methods
from lexloom.vectors.table import Matrix


def options_of(recipe: Mapping[str, Any]) -> dict[str, Any]:
    """A user's file gets the variant's options, and one of ours the section of its name."""
    return dict(recipe.get(recipe["method"].replace("-", ""), recipe["options"]))


def clusterer(method: str, options: Mapping[str, Any]) -> Clusterer:
    is_users = methods.is_file(method)
    function = methods.function("senses", method, "senses", options if is_users else None)

    def cluster(vectors: Matrix, forms: Sequence[str], chances: Matrix | None = None) -> Labels:
        more = [] if is_users else [options, chances]
        labels = function(vectors.copy(), *more, shape=[len(vectors)])
        return join_forms(by_size(labels), vectors, forms)

    return cluster
