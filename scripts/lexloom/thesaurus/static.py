"""fastText's skip-gram model (Bojanowski et al. 2017), trained on the corpus with gensim."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import FastText
from gensim.models.callbacks import CallbackAny2Vec

from lexloom.lexicon.parts_of_speech import NAME, Word
from lexloom.progress import bar
from lexloom.vectors.files import token
from lexloom.vectors.table import WordVectors
from lexloom.vocabulary.finder import Found
from lexloom.vocabulary.table import Entry


def write_text(sentences: Iterable[Found], vocabulary: Sequence[Entry], path: Path) -> int:
    """Write training text in which vocabulary words are lemmas. Returns the number of tokens."""
    spelling = {
        Word(entry.word, pos): token(entry.word) for entry in vocabulary for pos in entry.uses
    }
    tokens = 0
    with path.open("w", encoding="utf-8") as file:
        for found in sentences:
            line = [
                spelling.get(word) or (form if word.pos == NAME else form.lower())
                for word, form in zip(found.words, found.forms, strict=True)
            ]
            file.write(" ".join(line) + "\n")
            tokens += len(line)
    return tokens


def train_fasttext(text: Path, tokens: int, words: Sequence[str], **options: Any) -> WordVectors:
    """`options` are gensim's. Words below its minimum count get the vector of their n-grams."""
    with bar("fastText", options["epochs"], "epochs") as progress:
        ticker = CallbackAny2Vec()
        ticker.on_epoch_end = lambda model: progress.update()
        model = FastText(
            corpus_file=str(text),
            sg=1,
            # fastText's own 2 million buckets would take most of a gigabyte, whatever the corpus.
            bucket=min(2_000_000, max(10_000, tokens // 4)),
            min_count=5 if tokens > 100_000 else 1,
            sample=1e-4 if tokens > 5_000_000 else 1e-3,
            alpha=0.05,
            callbacks=[ticker],
            **options,
        )
    return WordVectors(list(words), np.stack([model.wv[token(word)] for word in words]))
