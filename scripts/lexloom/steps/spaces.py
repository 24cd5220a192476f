"""A trained space: a base model, with weights that are shipped, the user's or the run's."""

from typing import NamedTuple

from lexloom.sense_space import weights
from lexloom.settings.section import Section
from lexloom.steps.step import Step, UserFiles, user_file, user_folder

TRAIN = "train"


class Space(Section):
    weights: str | None = None
    model: str | None = None
    revision: str | None = None


class Weights(NamedTuple):
    """Where a job of `encode` finds them: among its settings, or as its input."""

    base: weights.Base
    settings: dict[str, UserFiles]
    trained: Step | None = None


def stored_weights(space: Space, branch: str, shipped: str) -> Weights:
    if space.weights:
        file = user_file(space.weights, f"{branch}.space.weights")
    else:  # it counts by its content, and goes by its name
        file = UserFiles(shipped, [weights.shipped_file(shipped)], [])
    base = weights.read_base(file.files[0])
    if space.model:
        base = base._replace(model=space.model, revision=space.revision)
    return Weights(base, {"weights" if space.weights else "shipped": file})


def semcor_files(path: str, setting: str) -> UserFiles:
    folder = user_folder(path)
    return user_file(path, setting) if isinstance(folder, str) else folder
