"""Benchmarks of sense induction: DWUG, and SemEval-2013 task 13 (Jurgens and Klapaftis)."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from lexloom.corpus.usage_graphs import USES, folder_word, marked_span, read_table
from lexloom.files.archives import is_hidden
from lexloom.files.errors import LexloomError
from lexloom.files.tables import as_number
from lexloom.files.text import open_bytes, read_lines
from lexloom.lexicon.parts_of_speech import BY_LETTER, CONTENT, TERM, UNKNOWN

Kind = Literal["dwug", "semeval2013"]
# The places of a benchmark's uses, and of its gold.
_PLACES: dict[Kind, tuple[list[str], list[str]]] = {
    "dwug": ([USES], ["clusters/opt/*.[ct]sv"]),
    "semeval2013": (
        ["contexts/xml-format/*.xml", "contexts/*.xml"],
        ["keys/gold/all.key", "all.key"],
    ),
}
_SUFFIXES = {
    **{f".{letter}": pos for letter, pos in zip("nvjr", CONTENT, strict=True)},
    **dict(zip(("_nn", "_vb", "_jj", "_rb"), CONTENT, strict=True)),
}
# How the tags of CLAWS, Penn, STTS, Universal Dependencies and Lexloom begin.
_TAGS = {
    **dict(zip(("nn|noun", "v", "jj|adj", "rb|rr|adv"), CONTENT, strict=True)),
    **{f"{tag}$": pos for tag, pos in {**BY_LETTER, TERM: TERM}.items()},
}
_NOISE = -1
_Label = tuple[int, str, dict[str, float]]  # a line of gold: its number, the use, the senses


class BenchmarkUse(NamedTuple):
    id: str
    word: str
    pos: str
    text: str
    start: int
    end: int
    gold: dict[str, float]  # each sense's weight; empty for a use without gold


class Layout(NamedTuple):
    """Paths are relative to the folder."""

    kind: Kind
    uses: list[str]
    gold: list[str]

    @property
    def files(self) -> list[str]:
        return [*self.uses, *self.gold]


def detect(folder: Path) -> Layout:
    if not folder.is_dir():
        fault = "is not a folder; unpack it" if folder.exists() else "does not exist"
        raise LexloomError(f"'{folder}' {fault}. Correct the setting 'senses.data'.")
    layouts = _layouts(folder, folder) or [
        layout for root in sorted(folder.glob("*/")) for layout in _layouts(folder, root)
    ]
    if len(layouts) != 1:
        fault = "several benchmarks; name one of them" if layouts else "no benchmark"
        raise LexloomError(
            f"'{folder}' holds {fault}. senses.data takes a folder in the layout of DWUG "
            "(data/WORD/uses.csv, clusters/opt/WORD.csv) or of SemEval-2013 task 13 "
            "(contexts/xml-format/WORD.xml, keys/gold/all.key)."
        )
    return layouts[0]


def _layouts(folder: Path, root: Path) -> list[Layout]:
    def first(patterns: Sequence[str]) -> list[str]:
        for pattern in patterns:
            names = (file.relative_to(folder).as_posix() for file in root.glob(pattern))
            if found := sorted(name for name in names if not is_hidden(name)):
                return found
        return []

    layouts = (Layout(kind, first(uses), first(gold)) for kind, (uses, gold) in _PLACES.items())
    return [layout for layout in layouts if layout.uses]


def read_benchmark(folder: Path) -> list[BenchmarkUse]:
    """The words are sorted, and each one's uses are in the order of its file."""
    layout = detect(folder)
    files, gold = ([folder / name for name in names] for names in (layout.uses, layout.gold))
    uses = list((_dwug if layout.kind == "dwug" else _semeval)(files, gold))
    if not uses:
        raise LexloomError(f"{files[0]} holds no uses. Correct the setting 'senses.data'.")
    return sorted(uses, key=lambda use: use.word)


def lemma(word: str) -> str:
    """Without the part of speech: `attack_nn`, `add.v`."""
    return _split(word)[0]


def _split(word: str) -> tuple[str, str | None]:
    for suffix, pos in _SUFFIXES.items():
        if word.endswith(suffix) and word != suffix:
            return word.removesuffix(suffix), pos
    return word, None


def _pos(word: str, tags: Sequence[str]) -> str:
    """One for all of a word's uses: what its name says, or else most of their tags."""
    named = Counter(
        pos for tag in tags for start, pos in _TAGS.items() if re.match(start, tag.strip().lower())
    )
    return _split(word)[1] or max(named, key=named.__getitem__, default=UNKNOWN)


def _by_word(files: Sequence[Path], words: Sequence[str]) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for file, word in zip(files, words, strict=True):
        if (other := found.setdefault(unicodedata.normalize("NFC", word), file)) != file:
            raise LexloomError(f"{other} and {file} are of the same word. Remove one of them.")
    return found


def _check_new(name: str, seen: Container[str], place: str) -> None:
    if not name or name in seen:
        fault = f"the use '{name}' is listed twice" if name else "a use has no identifier"
        raise LexloomError(f"{place}: {fault}.")


def _dwug(files: Sequence[Path], gold: Sequence[Path]) -> Iterator[BenchmarkUse]:
    clusters = _by_word(gold, [file.stem for file in gold])
    for word, file in _by_word(files, [*map(folder_word, files)]).items():
        rows = list(read_table(file, ["identifier", "context", "indexes_target_token"]))
        pos = _pos(word, [row.get("pos", "") for _, row in rows])
        uses: dict[str, BenchmarkUse] = {}
        for number, row in rows:
            _check_new(name := row["identifier"].strip(), uses, f"{file}, line {number}")
            span = marked_span(file, number, row)
            _check_unquoted(row["context"], span, f"{file}, line {number}")
            uses[name] = BenchmarkUse(name, word, pos, row["context"], *span, {})
        if word in clusters:
            _fill(uses, clusters[word], _clusters(clusters[word]))
        yield from uses.values()


def _check_unquoted(text: str, span: tuple[int, int], place: str) -> None:
    """A spreadsheet wraps a text in quotes and doubles its own, which shifts the word."""
    wrapped = re.fullmatch(r'"[^"]*(?:""[^"]*)+"', text)
    if wrapped and (any(text[x - 1 : x + 1].isalpha() for x in span) or '"' in text[slice(*span)]):
        raise LexloomError(
            f"{place}: the context has CSV's quotes, which shift the marked word. "
            "Save the file without quoting."
        )


def _clusters(file: Path) -> Iterator[_Label]:
    for number, row in read_table(file, ["identifier", "cluster"]):
        if (cluster := as_number(row["cluster"])) is None or not cluster.is_integer():
            raise LexloomError(f"{file}, line {number}: '{row['cluster']}' is no cluster's number.")
        yield (
            number,
            row["identifier"].strip(),
            {} if cluster == _NOISE else {f"{cluster:.0f}": 1.0},
        )


def _fill(uses: Mapping[str, BenchmarkUse], file: Path, labels: Iterable[_Label]) -> None:
    """Give the uses their gold. To pass over a label would change the scores unseen."""
    known = {unicodedata.normalize("NFC", name): use for name, use in uses.items()}
    seen: set[str] = set()
    for number, spelt, senses in labels:
        _check_new(name := unicodedata.normalize("NFC", spelt), seen, f"{file}, line {number}")
        if name not in known:
            raise LexloomError(f"{file}, line {number}: the benchmark has no use '{name}'.")
        seen.add(name)
        known[name].gold.update(senses)
    if not seen:
        raise LexloomError(f"{file} labels no use. Replace it, or remove it.")


def _semeval(files: Sequence[Path], gold: Sequence[Path]) -> Iterator[BenchmarkUse]:
    uses: dict[str, BenchmarkUse] = {}
    for file in files:
        for use in _instances(file):
            _check_new(use.id, uses, str(file))
            uses[use.id] = use
    for file in gold:
        _fill(uses, file, _key(file))
    yield from uses.values()


def _instances(file: Path) -> Iterator[BenchmarkUse]:
    try:
        with open_bytes(file) as stream:
            instances = list(ElementTree.parse(stream).iter("instance"))
    except (ElementTree.ParseError, LookupError, ValueError) as error:  # the last two: encodings
        raise LexloomError(f"{file} is not well-formed XML ({error}).") from error
    if not instances:
        raise LexloomError(f"{file} holds no <instance>.")
    word = unicodedata.normalize("NFC", file.stem)
    pos = _pos(word, [instance.get("partOfSpeech", "") for instance in instances])
    for instance in instances:
        name, text = instance.get("id", "").strip(), "".join(instance.itertext())
        token, *ends = (instance.get(x, "").strip() for x in ("token", "tokenStart", "tokenEnd"))
        start, end = map(int, ends) if all(map(str.isdecimal, ends)) else (0, 0)
        if not token or text[start:end] != token:
            raise LexloomError(
                f"{file}, instance '{name}': tokenStart and tokenEnd mark '{text[start:end]}', "
                f"not the token '{token}'."
            )
        yield BenchmarkUse(name, word, pos, text, start, end, {})


def _key(file: Path) -> Iterator[_Label]:
    """A line is `word id sense/weight ...`. A sense without a weight applies in full."""
    for number, line in enumerate(read_lines(file), 1):
        if not (cells := line.split()):
            continue
        pairs = [cell.partition("/") for cell in cells[2:]]
        rated = [(sense, as_number(weight) or 0.0) for sense, slash, weight in pairs if slash]
        if not pairs or any(not sense or weight <= 0 for sense, weight in rated):
            raise LexloomError(
                f"{file}, line {number}: expected a word, a use's id and senses with weights "
                "above 0, as in 'add.v add.v.1 add%2:32:01::/4'."
            )
        full = max((weight for _, weight in rated), default=1.0)
        # Of a sense that a line lists twice, the last weight counts.
        yield number, cells[1], {sense: full for sense, *_ in pairs} | dict(rated)
