"""Gather the sense-tagged uses of SemCor and WordNet, and the definitions of their words."""

from pathlib import Path

from lexloom.cache import stage
from lexloom.lexicon.wordnet_import import Reader
from lexloom.lexicon.wordnet_source import stored
from lexloom.sense_space.training.examples import write_examples


def main(
    out: Path,
    wordnet: Path,
    *,
    semcor: str,
    examples: bool = True,
) -> stage.Facts:
    reader = Reader(stored(wordnet))
    return {"uses": write_examples(reader, Path(semcor).expanduser(), out, from_wordnet=examples)}


if __name__ == "__main__":
    stage.run(main)
