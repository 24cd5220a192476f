"""Put the two periods' vectors into one space."""

from pathlib import Path

import numpy as np

from lexloom.change import injection, procrustes
from lexloom.change.models import read_model, write_spaces
from lexloom.workflow import stage


def main(out: Path, models: list[Path], *, rotate: bool = False) -> stage.Facts:
    trained = [read_model(folder).trained() for folder in models]
    spaces = (trained[0], trained[1]) if len(trained) == 2 else injection.separate(trained[0])
    write_spaces(procrustes.align(spaces) if rotate else spaces, out)
    lengths = np.concatenate([np.linalg.norm(matrix, axis=1) for _, matrix in trained])
    return {"vector_length": float(lengths.mean())}


if __name__ == "__main__":
    stage.run(main)
