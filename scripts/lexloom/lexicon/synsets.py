"""Wordnets and thesauri as they are published: WN-LMF, OMW's tables, OpenThesaurus and MyThes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple
from xml.parsers.expat import ExpatError

from lexloom.files.errors import LexloomError
from lexloom.files.text import first_bytes, open_bytes, plain_letters, read_lines
from lexloom.files.tree import ROOT

OPPOSITE_SYNSETS = ROOT / "resources/languages/opposite-synsets.txt"
_OFFSET = re.compile(r"(\d{8})-([nvasr])$")  # in Princeton's WordNet 3.0
_LABEL = re.compile(r"\s*\((?:[^()]|\([^()]*+\))*+\)")
# What MyThes files write beside a word, or before a whole line, that is no synonym.
_OPPOSITE = re.compile(r"\((?:ant[oó]n[iy]m|антоним|gegenteil)", re.IGNORECASE)
_RELATED = re.compile(
    r"\((?:(?:generic|similar|related) term|(?:ober|unter)begriff|\w+ термин|pojęcie)",
    re.IGNORECASE,
)


class Synset(NamedTuple):
    id: str
    words: Sequence[str]
    pos: str = ""
    definition: str = ""
    opposites: Sequence[tuple[str, str]] = ()
    examples: Mapping[str, Sequence[str]] = {}  # by word
    sense_ids: Mapping[str, str] = {}
    is_headed: bool = False  # it is a sense of its first word alone


def read_synsets(path: Path) -> list[Synset] | None:
    """None for a file in none of these formats."""
    if not (read := _reader(first_bytes(path, 4096).removeprefix(b"\xef\xbb\xbf"))):
        return None
    if not (synsets := [x for x in read(path) if x.words]):
        raise LexloomError(f"{path} holds no words.")
    return synsets


def opposites(synsets: Sequence[Synset]) -> list[tuple[str, str]]:
    """Its own, and Princeton's, if it numbers its synsets as that does."""
    found = ((_OFFSET.search(x.id), x.words) for x in synsets)
    words = {f"{x[1]}-{x[2].replace('s', 'a')}": members for x, members in found if x}
    opposed = map(str.split, OPPOSITE_SYNSETS.read_text().splitlines())
    inherited = (product(words.get(one, ()), words.get(other, ())) for one, other in opposed)
    return [pair for pairs in (*(x.opposites for x in synsets), *inherited) for pair in pairs]


def _reader(start: bytes) -> Callable[[Path], Iterator[Synset]] | None:
    if b"<LexicalResource" in start or start[257:262] == b"ustar":
        return _from_lmf
    if re.search(rb"^\d{8}-[nvasr]\t(\w+:)?(lemma|def|exe)\t", start, re.MULTILINE):
        return _from_omw
    if start.startswith(b"# OpenThesaurus"):
        return _from_openthesaurus
    return _from_mythes if re.match(rb"[\w-]+\s*\n[^|\n]*\|\d+\s*\n[^\n]*\|", start) else None


def _bare(entries: Sequence[str]) -> list[str]:
    """Without labels such as "(ugs.)", and without affixes such as "Deputat..."."""
    words = (" ".join(_LABEL.sub("", x).split()) for x in entries)
    return list(dict.fromkeys(x for x in words if x and "..." not in x))


def _from_openthesaurus(path: Path) -> Iterator[Synset]:
    for number, line in enumerate(read_lines(path), 1):
        if not line.startswith("#"):
            yield Synset(f"line-{number}", _bare(line.split(";")))


def _from_mythes(path: Path) -> Iterator[Synset]:
    with open_bytes(path) as file:
        encoding = file.readline().decode("utf-8-sig").strip()
        content = file.read()
    try:
        text = content.decode(encoding.removeprefix("microsoft-"))
    except (LookupError, UnicodeError) as error:
        raise LexloomError(f"{path} is not in {encoding}, as its first line says.") from error
    lines = enumerate(plain_letters(text).split("\n"), 2)
    for number, line in lines:
        head, _, count = line.strip().rpartition("|")
        if line.strip() and not count.isdecimal():
            raise LexloomError(f"{path}, line {number}: expected a word, a bar and a number.")
        for place, meaning in islice(lines, int(count or 0)):
            kind, *entries = meaning.split("|")
            opposed = [x for x in entries if _OPPOSITE.search(kind + x)]
            same = [x for x in entries if x not in opposed and not _RELATED.search(kind + x)]
            if heads := _bare([head]):
                words = [*heads, *(x for x in _bare(same) if x.lower() != heads[0].lower())]
                pairs = list(product(heads, _bare(opposed)))
                yield Synset(f"line-{place}", words, kind.strip("()"), "", pairs, is_headed=True)


def _from_omw(path: Path) -> Iterator[Synset]:
    rows: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for number, line in enumerate(read_lines(path), 1):
        if line.strip() and not line.startswith("#"):
            if len(cells := line.split("\t")) < 3:
                raise LexloomError(f"{path}, line {number}: expected a synset, a kind and a text.")
            kind = cells[1].rpartition(":")[2].strip().lower()
            is_numbered = kind != "lemma" and len(cells) > 3
            rows[cells[0].strip().lower()][kind].append(cells[3 if is_numbered else 2].strip())
    for name, texts in rows.items():
        words = _bare([x.replace("_", " ") for x in texts["lemma"]])
        examples = dict.fromkeys(words, texts["exe"])
        yield Synset(name, words, name[-1], "; ".join(texts["def"]), examples=examples)


def _from_lmf(path: Path) -> Iterator[Synset]:
    import wn
    from wn import lmf, project

    try:
        files = (package.resource_file() for package in project.iterpackages(path))
        lexicons = [x for file in files for x in lmf.load(file, None)["lexicons"]]
    except (wn.Error, ExpatError, AssertionError) as error:
        raise LexloomError(f"{path} is no valid WN-LMF ({error}).") from error
    for lexicon in lexicons:
        yield from _synsets_of(lexicon)


def _synsets_of(lexicon: Any) -> Iterator[Synset]:
    senses, words = defaultdict(list), defaultdict(list)  # the latter by a synset's or a sense's id
    for entry in (x for x in lexicon.get("entries", ()) if not x.get("external")):
        for sense in entry.get("senses", ()):
            senses[sense["synset"]].append((word := entry["lemma"]["writtenForm"], sense))
            words[sense["synset"]].append(word)
            words[sense["id"]].append(word)
    for synset in lexicon.get("synsets", ()):
        members = dict(senses[synset["id"]])
        opposed = [
            pair
            for source in (synset, *members.values())
            for link in source.get("relations", ())
            if link["relType"] == "antonym"
            for pair in product(words[source["id"]], words[link["target"]])
        ]
        yield Synset(
            synset["id"],
            list(members),
            synset.get("partOfSpeech", ""),
            "".join(x["text"] for x in synset.get("definitions", ())[:1]),
            opposed,
            {word: _examples(sense) + _examples(synset) for word, sense in members.items()},
            {word: sense["id"] for word, sense in members.items()},
        )


def _examples(element: Any) -> list[str]:
    return [x["text"] for x in element.get("examples", ())]
