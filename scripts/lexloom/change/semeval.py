"""The corpora of SemEval-2020 Task 1. Lemmas stay as they are spelt: `plane_nn`, `dico#2`."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from pathlib import Path

from lexloom.change.periods import Line
from lexloom.files.errors import LexloomError
from lexloom.files.text import read_lines


def read(files: Sequence[Path], period: int) -> Iterator[Line]:
    """The lemmas of period 1 or 2, with the running text where the set has that too."""
    own = [file for file in files if f"corpus{period}" in file.parts[-3:-1]]
    kinds = ([file for file in own if file.parent.name == kind] for kind in ("lemma", "token"))
    lemmatised = next(filter(None, kinds), own)
    if not lemmatised:
        raise LexloomError(f"The benchmark has no files in corpus{period}/.")
    for file in lemmatised:
        twin = file.parents[1] / "token" / file.name
        has_text = twin != file and twin in own
        texts = read_lines(twin) if has_text else repeat(None)
        try:
            for lemmas, text in zip(read_lines(file), texts, strict=has_text):
                yield Line(lemmas.split(), text, file.name)
        except ValueError as error:
            raise LexloomError(f"{file} and {twin} differ in their number of lines.") from error
