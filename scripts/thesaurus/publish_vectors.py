"""Write one method's vectors in word2vec's text format."""

from pathlib import Path

from lexloom.files import artifacts
from lexloom.vectors.files import write_word2vec
from lexloom.vectors.table import read_vectors
from lexloom.workflow import stage


def main(out: Path, vectors: Path) -> None:
    with artifacts.writing(out / "vectors.txt") as partial:
        write_word2vec(read_vectors(vectors), partial)


if __name__ == "__main__":
    stage.run(main, whole_folder=False)
