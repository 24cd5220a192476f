"""Binary files of vectors. gensim reads word2vec's and fastText's, but trusts what they claim."""

import re
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lexloom.files.errors import LexloomError
from lexloom.files.text import MOST_EXPANSION, first_bytes, is_binary, is_compressed, open_bytes
from lexloom.vectors.table import Matrix

_WORD2VEC, _FASTTEXT = "word2vec", "fastText"
_FASTTEXT_MAGIC = struct.pack("<i", 793712314)
_SETTINGS = struct.Struct("<12id3iq")  # how it was trained, then the sizes of its dictionary
_WORD2VEC_HEADER = re.compile(rb" *(\d{1,18})[ \t]+(\d{1,18})[ \r]*\n")
_UNREAD = {  # many of these hold enough words to pass for text
    rb"\x93NUMPY": "a NumPy array, which holds no words",
    rb"PK\x03\x04": "a zip archive, such as NumPy's .npz or a PyTorch checkpoint",
    rb"\x80[\x02-\x05]": "a pickle, such as gensim's .kv or .model, which can run code when opened",
    rb"PAR1": "a Parquet table",
    rb'....\0{4}\{"': "a safetensors file, which holds no words",
}


def layout(path: Path) -> str | None:
    """What a file is, unless it is text."""
    start = first_bytes(path, 1024)
    if start.startswith(_FASTTEXT_MAGIC) or _is_old_fasttext(start):
        return _FASTTEXT
    if header := _WORD2VEC_HEADER.match(start):
        return _WORD2VEC if re.search(rb"[\0-\x08\x0e-\x1f]", start[header.end() :]) else None
    if name := next((x for magic, x in _UNREAD.items() if re.match(magic, start, re.DOTALL)), None):
        return name
    return "binary, in an unknown layout such as GloVe's bare .bin" if is_binary(path) else None


def _is_old_fasttext(start: bytes) -> bool:
    """Before 2017 it had no magic number, and opened with its settings."""
    if len(start) < _SETTINGS.size:
        return False
    width, *_, loss, model = _SETTINGS.unpack_from(start)[:8]
    return bool(0 < width < 65_536 and 1 <= loss <= 3 and 1 <= model <= 3)


def entries(path: Path, kind: str, words: Sequence[str]) -> Iterator[tuple[str, Matrix]]:
    if kind not in (_WORD2VEC, _FASTTEXT):
        raise _refusal(path, kind)
    try:
        model = _word2vec(path) if kind == _WORD2VEC else _fasttext(path)
    except (EOFError, OSError, ValueError, AssertionError, struct.error) as error:
        raise LexloomError(f"{path} is truncated or is not a vector file ({error}).") from error
    if kind == _FASTTEXT:  # it builds any word from its n-grams
        yield from ((word, model[word]) for word in words if word in model)
    else:
        wanted = {word.lower() for word in words}
        yield from ((key, model[key]) for key in model.key_to_index if key.lower() in wanted)


def _refusal(path: Path, kind: str) -> LexloomError:
    return LexloomError(f"{path} is {kind}. Save the vectors in word2vec's text format.")


def _check_size(path: Path, count: int, width: int) -> None:
    """gensim sets memory aside for whatever a header promises."""
    most = path.stat().st_size * (MOST_EXPANSION if is_compressed(path) else 1)
    if not 0 < count * width * 4 <= most:
        raise ValueError(f"it cannot hold {count} vectors of {width} 32-bit numbers")


def _word2vec(path: Path) -> Any:
    from gensim.models import KeyedVectors

    _check_size(path, *map(int, first_bytes(path, 1024).split()[:2]))
    model = KeyedVectors.load_word2vec_format(path, binary=True, unicode_errors="replace")
    # Where numbers are wider than gensim expects, their bytes run into the next word.
    keys = list(model.key_to_index)[1:200]
    garbled = sum(bool(re.search("[\0-\x1f]", key)) for key in keys)
    if 4 * garbled > len(keys) or (np.abs(model.vectors[:200]) > 1e15).any():
        raise _refusal(
            path, "like word2vec's binary format, but not of little-endian 32-bit numbers"
        )
    return model


def _fasttext(path: Path) -> Any:
    """gensim never returns from a dictionary that is cut short, so this walks it first."""
    from gensim.models.fasttext import load_facebook_vectors

    with open_bytes(path) as stream:
        if is_new := stream.peek(4).startswith(_FASTTEXT_MAGIC):
            stream.read(8)
        width, *_, buckets, shortest, longest, _, _, size, words, labels, _ = _SETTINGS.unpack(
            stream.read(_SETTINGS.size)
        )
        if labels:
            raise _refusal(path, "a fastText classifier")
        pruned = struct.unpack("<q", stream.read(8))[0] if is_new else -1
        for _ in range(size):
            while stream.read(1) not in (b"\0", b""):  # the word
                pass
            if len(stream.read(9)) < 9:  # its count and its kind
                raise ValueError("it ends within its dictionary")
        if pruned > 0 or (is_new and stream.read(1) == b"\1"):
            raise _refusal(path, "a quantised fastText model (.ftz)")
        shape = struct.unpack("<2q", stream.read(16))
    if (
        shape != (words + buckets, width)
        or size != words
        or min(words - 1, buckets, shortest, longest) < 0
    ):
        raise ValueError("its settings do not fit its vectors")
    _check_size(path, *shape)
    return load_facebook_vectors(str(path))
