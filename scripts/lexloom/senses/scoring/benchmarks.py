"""Benchmarks of sense induction: DWUG, and SemEval-2013 task 13 (Jurgens and Klapaftis)."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import mode
from typing import NamedTuple
from xml.etree import ElementTree

from lexloom.corpus.usage_graphs import USES, folder_word, marked_span, read_table
from lexloom.files.archives import is_hidden
from lexloom.files.errors import LexloomError
from lexloom.files.rows import as_number
from lexloom.files.text import open_bytes, read_lines
from lexloom.lexicon.parts_of_speech import BY_LETTER, CONTENT, TERM, UNKNOWN

# Where a benchmark's uses may be, and where its gold.
_PLACES = {
    "dwug": ([USES], ["clusters/opt/*.[ct]sv"]),
    "semeval2013": (
        ["contexts/xml-format/*.xml", "contexts/*.xml"],
        ["keys/gold/all.key", "all.key"],
    ),
}
_SUFFIXES = dict(zip((".n", ".v", ".j", ".r"), CONTENT, strict=True))
_SUFFIXES |= dict(zip(("_nn", "_vb", "_jj", "_rb"), CONTENT, strict=True))
# How the tags of CLAWS, Penn, STTS, Universal Dependencies and Lexloom begin.
_TAGS = dict(zip(("nn|noun", "v", "jj|adj", "rb|rr|adv"), CONTENT, strict=True))
_TAGS |= {f"{tag}$": pos for tag, pos in {**BY_LETTER, TERM: TERM}.items()}
_QUOTED = re.compile(r'"[^"]*(?:""[^"]*)+"')  # as a spreadsheet saves a text with quotes in it
_NOISE = -1
_composed = partial(unicodedata.normalize, "NFC")
_Label = tuple[int, str, str, dict[str, float]]  # a line's number, word, use and senses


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

    kind: str
    uses: list[str]
    gold: list[str]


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
    kind, use_files, gold_files = detect(folder)
    read_uses, read_gold = (_table_uses, _clusters) if kind == "dwug" else (_instances, _key)
    uses: dict[tuple[str, str], BenchmarkUse] = {}
    file_of: dict[str, Path] = {}
    for file in map(folder.joinpath, use_files):
        for place, use in read_uses(file):
            if (other := file_of.setdefault(use.word, file)) != file:
                raise LexloomError(f"{other} and {file} are of the same word. Remove one of them.")
            scope = use.word if kind == "dwug" else ""  # SemEval's ids hold across its words
            uses[_new_key(scope, use.id, uses, f"{file}, {place}")] = use
    if not uses:
        raise LexloomError(f"{file} holds no uses. Correct the setting 'senses.data'.")
    labelled: set[tuple[str, str]] = set()
    for file in map(folder.joinpath, gold_files):
        if kind == "dwug" and _composed(file.stem) not in file_of:
            continue
        # To pass over a label would change the scores unseen.
        if not (labels := list(read_gold(file))):
            raise LexloomError(f"{file} labels no use. Replace it, or remove it.")
        for number, word, name, senses in labels:
            labelled.add(key := _new_key(word, name, labelled, f"{file}, line {number}"))
            if key not in uses:
                raise LexloomError(f"{file}, line {number}: the benchmark has no use '{name}'.")
            uses[key].gold.update(senses)
    return sorted(uses.values(), key=lambda use: use.word)


def _new_key(word: str, name: str, seen: Container[object], place: str) -> tuple[str, str]:
    if (key := (_composed(word), _composed(name))) in seen or not name:
        fault = f"the use '{name}' is listed twice" if name else "a use has no identifier"
        raise LexloomError(f"{place}: {fault}.")
    return key


def lemma(word: str) -> str:
    """Without the part of speech: `attack_nn`, `add.v`."""
    return word.removesuffix(_suffix(word))


def _suffix(word: str) -> str:
    return next((suffix for suffix in _SUFFIXES if word.endswith(suffix) and word != suffix), "")


def _pos(word: str, tags: Iterable[str]) -> str:
    """One for all of a word's uses: what its name says, or else most of their tags."""
    named = [pos for tag in tags for x, pos in _TAGS.items() if re.match(x, tag.strip().lower())]
    return _SUFFIXES.get(_suffix(word)) or mode(named or [UNKNOWN])


def _table_uses(file: Path) -> Iterator[tuple[str, BenchmarkUse]]:
    rows = list(read_table(file, ["identifier", "context", "indexes_target_token"]))
    pos = _pos(word := folder_word(file), (row.get("pos", "") for _, row in rows))
    for number, row in rows:
        text, (start, end) = row["context"], marked_span(file, number, row)
        is_cut = any(text[x - 1 : x + 1].isalpha() for x in (start, end)) or '"' in text[start:end]
        if is_cut and _QUOTED.fullmatch(text):
            raise LexloomError(
                f"{file}, line {number}: the context has CSV's quotes, which shift the marked "
                "word. Save the file without quoting."
            )
        name = row["identifier"].strip()
        yield f"line {number}", BenchmarkUse(name, word, pos, text, start, end, {})


def _clusters(file: Path) -> Iterator[_Label]:
    for number, row in read_table(file, ["identifier", "cluster"]):
        if (cluster := as_number(row["cluster"])) is None or not cluster.is_integer():
            raise LexloomError(f"{file}, line {number}: '{row['cluster']}' is no cluster's number.")
        senses = {} if cluster == _NOISE else {f"{cluster:.0f}": 1.0}
        yield number, file.stem, row["identifier"].strip(), senses


def _instances(file: Path) -> Iterator[tuple[str, BenchmarkUse]]:
    try:
        with open_bytes(file) as stream:
            instances = list(ElementTree.parse(stream).iter("instance"))
    except (ElementTree.ParseError, LookupError, ValueError) as error:  # the last two: encodings
        raise LexloomError(f"{file} is not well-formed XML ({error}).") from error
    if not instances:
        raise LexloomError(f"{file} holds no <instance>.")
    pos = _pos(word := _composed(file.stem), (x.get("partOfSpeech", "") for x in instances))
    for instance in instances:
        name, text = instance.get("id", "").strip(), "".join(instance.itertext())
        token, *ends = (instance.get(x, "").strip() for x in ("token", "tokenStart", "tokenEnd"))
        start, end = map(int, ends) if all(map(str.isdecimal, ends)) else (0, 0)
        if not token or text[start:end] != token:
            raise LexloomError(
                f"{file}, instance '{name}': tokenStart and tokenEnd mark '{text[start:end]}', "
                f"not the token '{token}'."
            )
        yield f"instance '{name}'", BenchmarkUse(name, word, pos, text, start, end, {})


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
        yield number, "", cells[1], {sense: full for sense, *_ in pairs} | dict(rated)
