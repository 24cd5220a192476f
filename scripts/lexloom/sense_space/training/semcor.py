"""SemCor (Miller et al. 1993): as NLTK ships it, zipped or not, or as JSON lines."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from lexloom.files.archives import is_hidden, members, open_zip
from lexloom.files.errors import LexloomError
from lexloom.files.text import Source, open_bytes, read_lines

_CLOSES = re.compile(r"[.,;:!?)%]+|n't|'\w*")
_QUOTES = {"``": '"', "''": '"'}


class TaggedUse(NamedTuple):
    text: str
    start: int
    end: int
    lemma: str
    synset: str  # WordNet's letter for the part of speech, and the offset: "n2084071"


def read_semcor(path: Path, synset_of_key: Mapping[str, str]) -> list[TaggedUse]:
    if path.is_dir():
        files = {x.relative_to(path).as_posix(): x for x in sorted(path.rglob("*.xml"))}
        uses = _from_tag_files(files, synset_of_key)
    elif path.suffix.lower() == ".zip":
        with open_zip(path) as archive:
            uses = _from_tag_files(members(archive), synset_of_key)
    else:
        uses = list(_from_lines(path, synset_of_key))
    if not uses:
        raise LexloomError(
            f"{path} holds no uses with WordNet's senses. Give NLTK's semcor folder or "
            "semcor.zip, or a file of JSON lines."
        )
    return uses


def _from_lines(path: Path, synsets: Mapping[str, str]) -> Iterator[TaggedUse]:
    for number, line in enumerate(read_lines(path, composed=False), 1):
        try:
            row = json.loads(line) if line.strip() else {"uses": []}
            for use in row["uses"]:
                text, start, end = row["text"], int(use["start"]), int(use["end"])
                if not (0 <= start < end <= len(text) and text[start:end].strip()):
                    raise ValueError(f"{start}:{end} marks no word of the text")
                sense, letter = str(use["synset"]), use["pos"].lower().replace("s", "a")
                if synset := synsets.get(sense) if "%" in sense else f"{letter}{int(sense)}":
                    yield TaggedUse(text, start, end, use["lemma"], synset)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise LexloomError(
                f"{path}, line {number} ({error}): it should be JSON with a 'text' and its 'uses', "
                "each with start, end, lemma, pos and synset."
            ) from error


def _from_tag_files(files: Mapping[str, Source], synsets: Mapping[str, str]) -> list[TaggedUse]:
    uses: list[TaggedUse] = []
    for name, file in files.items():
        if name.endswith(".xml") and not is_hidden(name):
            try:
                with open_bytes(file) as stream:
                    for sentence in ElementTree.parse(stream).iter("s"):
                        uses += _from_sentence(sentence, synsets)
            except ElementTree.ParseError as error:
                raise LexloomError(f"{file} is not valid XML ({error}).") from error
    return uses


def _from_sentence(
    tokens: Iterable[ElementTree.Element], synsets: Mapping[str, str]
) -> list[TaggedUse]:
    """Without names, which are tagged by their kind, and without uses that have several senses."""
    text, found = "", []
    for token in tokens:
        form = (token.text or "").strip()
        form = _QUOTES.get(form, form).replace("_", " ")
        text += " " * bool(text and not text.endswith(("(", "$")) and not _CLOSES.fullmatch(form))
        lemma = token.get("lemma", "")
        if form and not token.get("pn") and (x := synsets.get(f"{lemma}%{token.get('lexsn')}")):
            found.append((len(text), len(text) + len(form), lemma.replace("_", " "), x))
        text += form
    return [TaggedUse(text, *use) for use in found]
