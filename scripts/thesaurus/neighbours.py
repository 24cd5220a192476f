"""Find each word's nearest neighbours."""

from pathlib import Path

from lexloom.encoder.devices import claim_device
from lexloom.vectors.lists import write_lists
from lexloom.vectors.neighbours import nearest
from lexloom.vectors.table import read_vectors
from lexloom.workflow import stage


def main(
    out: Path, vectors: Path, *, top: int = 100, hubness: int = 0, device: str = "auto"
) -> None:
    lists = nearest(read_vectors(vectors), top, hubness=hubness, device=claim_device(device))
    write_lists(lists, out)


if __name__ == "__main__":
    stage.run(main)
