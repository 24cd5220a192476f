"""Put the two periods' vectors into one space."""

from pathlib import Path
from typing import Any

import numpy as np

from lexloom.cache import stage
from lexloom.change.static.spaces import write_spaces
from lexloom.settings import methods
from lexloom.vectors.training import Model


def main(out: Path, models: list[Path], *, method: str) -> stage.Facts:
    trained = [Model.load(folder).trained() for folder in models]
    align: Any = getattr(methods.load("change", method), "align", tuple)
    write_spaces(align(trained), out)
    lengths = np.concatenate([np.linalg.norm(matrix, axis=1) for _, matrix in trained])
    return {"vector_length": float(lengths.mean())}


if __name__ == "__main__":
    stage.run(main)
