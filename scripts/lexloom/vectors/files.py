"""Other people's vector formats: word2vec text and binary, GloVe text and fastText's `.bin`."""

import struct
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from lexloom.files.errors import LexloomError
from lexloom.files.tables import as_number
from lexloom.files.text import open_bytes, read_lines
from lexloom.vectors.table import Matrix, WordVectors

_FASTTEXT_MAGIC = struct.pack("<i", 793712314)


def token(word: str) -> str:
    """A word as vector files spell it."""
    return word.replace(" ", "_")


def write_word2vec(vectors: WordVectors, path: Path) -> None:
    spelt: dict[str, str] = {}
    for word in vectors.words:
        if (other := spelt.setdefault(token(word), word)) != word:
            raise LexloomError(
                f"'{word}' and '{other}' would both be written '{token(word)}' in word2vec format. "
                "Keep one of them out of the vocabulary."
            )
    count, width = vectors.matrix.shape
    numbers = " ".join(["%.7g"] * width)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{count} {width}\n")
        for word, row in zip(spelt, vectors.matrix, strict=True):
            file.write(f"{word} {numbers % tuple(row.tolist())}\n")


def load_vectors(path: Path, words: Sequence[str]) -> WordVectors:
    """The vectors that the file has for `words`; another case will do where theirs is missing."""
    wanted = {token(word).lower() for word in words}
    exact: dict[str, Matrix] = {}
    for key, vector in _entries(path, words, wanted):
        if not np.isfinite(vector).all():
            raise LexloomError(f"{path}: the vector of '{key}' holds NaN or infinity.")
        exact.setdefault(key, vector)
    any_case = {key.lower(): vector for key, vector in reversed(exact.items())}
    found = {
        word: exact.get(token(word), any_case[token(word).lower()])
        for word in sorted(words)
        if token(word).lower() in any_case
    }
    if len(found) < 2:
        raise LexloomError(f"{path} has vectors for {len(found)} of the {len(words)} words.")
    return WordVectors(list(found), np.stack(list(found.values())))


def _entries(path: Path, words: Sequence[str], wanted: set[str]) -> Iterator[tuple[str, Matrix]]:
    with open_bytes(path) as stream:
        start = stream.read(1024)
    header, _, body = start.partition(b"\n")
    is_text = not any(byte < 9 or 13 < byte < 32 for byte in body) or start[:2] == b"\xff\xfe"
    has_header = len(header.split()) == 2 and all(map(bytes.isdigit, header.split()))
    if not start.startswith(_FASTTEXT_MAGIC) and (is_text or not has_header):
        yield from _text_entries(path, wanted)
        return
    from gensim.models import KeyedVectors, fasttext

    try:
        if has_header:
            model = KeyedVectors.load_word2vec_format(path, binary=True, unicode_errors="replace")
            keys = [key for key in model.index_to_key if key.lower() in wanted]
        else:  # fastText builds any word from its n-grams
            model = fasttext.load_facebook_vectors(str(path))
            keys = [token(word) for word in words if token(word) in model]
    except (EOFError, ValueError, AssertionError, NotImplementedError, struct.error) as error:
        raise LexloomError(f"{path} is truncated or is not a vector file ({error}).") from error
    yield from ((key, model[key]) for key in keys)


def _text_entries(path: Path, wanted: set[str]) -> Iterator[tuple[str, Matrix]]:
    """Only wanted lines are parsed: published files hold millions."""
    first = "".join(islice(read_lines(path), 1)).split()
    has_header = len(first) == 2 and all(map(str.isdigit, first))
    width = int(first[1]) if has_header else len(first) - 1
    rows = 0
    for number, line in islice(enumerate(read_lines(path), 1), has_header, None):
        key, _, values = line.strip(" \t").replace("\t", " ", 1).partition(" ")
        rows += bool(line.strip())
        if key.lower() in wanted or (key and rows == 1):
            fields = values.split()
            while len(fields) > width > 0 and as_number(fields[0]) is None:  # as in GloVe's files
                key += f"_{fields.pop(0)}"
            try:
                vector = np.array(fields, np.float32).reshape(max(width, 1))
            except ValueError as error:
                raise LexloomError(
                    f"{path}, line {number}: expected a word and {max(width, 1)} numbers, as in "
                    "word2vec's text format."
                ) from error
            yield key, vector
    if has_header and rows < int(first[0]):
        raise LexloomError(f"{path} is truncated: it has {rows} of its {first[0]} vectors.")
