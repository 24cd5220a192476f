"""The encoder's part: a vector for each word alone, or title, and the language's common words."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from lexloom.encoder import loading
from lexloom.encoder.devices import claim_device
from lexloom.encoder.engine import Engine
from lexloom.search.candidates.dictionary import Words
from lexloom.sense_space.engine import SenseEngine
from lexloom.terminal.progress import bar
from lexloom.vectors.table import Matrix


class WordEncoder:
    def __init__(
        self, folder: Path, device: str, precision: str, weights: Path | None = None
    ) -> None:
        make = partial(SenseEngine, weights) if weights else Engine
        self._folder, self._engine = folder, make(folder, claim_device(device), precision)

    def __call__(self, words: Sequence[str]) -> Matrix:
        windows = self._engine.windows([(word, 0, len(word)) for word in words])
        with bar("Encoding", len(words), "texts") as progress:
            return np.asarray(self._engine.start(windows, len(words), [-1], progress.update)()[0])

    def common_words(self, dictionary: Words) -> list[str]:
        """Those that are common enough to be one piece to the model, or to be tagged in WordNet."""
        pieces = {x.lstrip("▁Ġ") for x in loading.load_tokenizer(self._folder).get_vocab()}
        known = (x for x in pieces | dictionary.tagged if x.isalpha() and x.islower())
        return sorted(x for x in known if dictionary.headword(x) in dictionary.forms)
