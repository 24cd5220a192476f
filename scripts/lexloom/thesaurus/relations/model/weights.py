"""The file of trained weights: a projection, and a classifier for each stock of evidence."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file, save

from lexloom.thesaurus.relations.model.classifier import Classifier
from lexloom.thesaurus.relations.model.projection import Projection
from lexloom.thesaurus.relations.model.stocks import FORMAT, read_stocks


class Weights(NamedTuple):
    projection: Projection | None
    classifiers: Mapping[str, Classifier]

    def choose(self, evidence: Collection[str]) -> Classifier:
        """The classifier that makes most use of what is there."""
        usable = (x for x in self.classifiers.values() if set(x.names).issubset(evidence))
        return max(usable, key=lambda classifier: len(classifier.names))

    def together(self) -> torch.nn.Module:
        projection = {"projection": self.projection} if self.projection else {}
        return torch.nn.ModuleDict({**projection, **self.classifiers})


def write_weights(weights: Weights, path: Path) -> None:
    tensors = weights.together().state_dict()
    halved = {name: x.half() if x.ndim == 2 else x for name, x in tensors.items()}
    names = {name: classifier.names for name, classifier in weights.classifiers.items()}
    packed = {name: x.contiguous() for name, x in halved.items()}
    path.write_bytes(save(packed, {FORMAT: json.dumps(names)}))


def read_weights(path: Path) -> Weights:
    names, tensors = read_stocks(path), load_file(path)
    centre = tensors.get("projection.centre")
    weights = Weights(
        None if centre is None else Projection(*centre.shape),
        {name: Classifier(inputs, len(tensors[f"{name}.mean"])) for name, inputs in names.items()},
    )
    weights.together().eval().load_state_dict(tensors)
    return weights
