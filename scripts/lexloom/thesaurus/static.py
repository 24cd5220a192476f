"""fastText's skip-gram model (Bojanowski et al. 2017), trained on the corpus with gensim."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import FastText

from lexloom.lexicon.parts_of_speech import NAME
from lexloom.vectors.epochs import epoch_bar
from lexloom.vectors.files import token
from lexloom.vectors.table import WordVectors
from lexloom.vocabulary.finder import Reading
from lexloom.vocabulary.numbered import NumberedText
from lexloom.vocabulary.table import Entry


def write_text(shards: Iterable[Path], vocabulary: Sequence[Entry], path: Path) -> int:
    """Write training text in which vocabulary words are lemmas. Returns the number of tokens."""
    tokens = 0
    with path.open("w", encoding="utf-8") as file:
        for text in map(NumberedText, shards):
            spelling = [
                token(vocabulary[entry].word) if entry >= 0 else _other_spelling(reading)
                for reading, entry in zip(
                    text.readings, text.entry_numbers(vocabulary), strict=True
                )
            ]
            for part in text.parts():
                words = map(spelling.__getitem__, part.readings.tolist())
                file.writelines(" ".join(islice(words, n)) + "\n" for n in part.lengths.tolist())
                tokens += len(part.readings)
    return tokens


def _other_spelling(reading: Reading) -> str:
    """Names keep their capital, so that "Bush" does not train "bush"."""
    return token(reading.form if reading.word.pos == NAME else reading.form.lower())


def train_fasttext(text: Path, tokens: int, words: Sequence[str], **options: Any) -> WordVectors:
    """`options` are gensim's. Words below its minimum count get the vector of their n-grams."""
    with epoch_bar("fastText", options["epochs"]) as callbacks:
        model = FastText(
            corpus_file=str(text),
            sg=1,
            # fastText's own 2 million buckets would take most of a gigabyte, whatever the corpus.
            bucket=min(2_000_000, max(10_000, tokens // 4)),
            min_count=5 if tokens > 100_000 else 1,
            sample=1e-4 if tokens > 5_000_000 else 1e-3,
            alpha=0.05,
            callbacks=callbacks,
            **options,
        )
    return WordVectors(list(words), np.stack([model.wv[token(word)] for word in words]))
