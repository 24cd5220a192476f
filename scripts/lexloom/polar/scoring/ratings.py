"""Human ratings of words, as in the Glasgow Norms (Scott et al. 2019)."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lexloom.contexts.marking import Marked, unmark
from lexloom.files.errors import LexloomError
from lexloom.files.rows import NO_VALUE, as_number, as_word
from lexloom.files.tables import read_named

_GLASGOW_NAMES = {
    "valence": ["val"],
    "concreteness": ["cnc"],
    "gender": ["gend"],
    "arousal": ["arou"],
    "dominance": ["dom"],
    "imageability": ["imag"],
    "familiarity": ["fam", "familiarty"],  # as one copy of the norms spells it
    "age_of_acquisition": ["aoa"],
}


class Rated(NamedTuple):
    marked: Marked  # a word alone, or with its sense: "wave (gesture)"
    values: dict[str, float]

    @property
    def names_sense(self) -> bool:
        return self.marked.text != self.marked.word


def read_ratings(path: Path, scales: Iterable[str]) -> list[Rated]:
    """The file needs a header, with a column for one of the scales at least."""
    names = {x: (x, *_GLASGOW_NAMES.get(x, ())) for x in scales}
    columns = {x: [name + end for name in names[x] for end in ("", " m", " mean")] for x in names}
    rows = read_named(path, {"word": ("words",), **columns}, optional=[*columns], needs_header=True)
    rated = []
    for line, row in rows:
        if not (entry := as_word(row.pop("word"))):  # the published file has two rows of headers
            continue
        values = {x: as_number(cell) for x, cell in row.items() if cell.lower() not in NO_VALUE}
        if faulty := [row[scale] for scale, value in values.items() if value is None]:
            raise LexloomError(f"{path}, line {line}: '{faulty[0]}' is not a number.")
        word, bracket, sense = entry.partition(" (")
        numbers = {scale: value for scale, value in values.items() if value is not None}
        rated.append(Rated(Marked.alone(word, bracket + sense), numbers))
    if not any(word.values for word in rated):
        raise LexloomError(f"{path} has no column for any of polar.scales: {', '.join(columns)}.")
    return rated


def bare_words(probes: Iterable[Rated]) -> list[str]:
    """Those that come with a sentence or a sense. They are encoded alone too, for what it adds."""
    return sorted({x.marked.word for x in probes if x.names_sense})


def read_probes(sentences: Iterable[str], scales: Iterable[str], file: str | None) -> list[Rated]:
    """The marked sentences to profile, and after them the rated words."""
    rated = read_ratings(Path(file), scales) if file else []
    return [*(Rated(unmark(sentence), {}) for sentence in sentences), *rated]
