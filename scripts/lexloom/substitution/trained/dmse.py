"""DMSE (Ashihara et al. 2018): CBOW, then a vector for each word and dependency-word."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from lexloom.substitution.trained.pairs import PairedText
from lexloom.substitution.trained.word_ids import Ids, Text, Words
from lexloom.vectors.table import Matrix
from lexloom.vectors.training import Model, word2vec


def pretrain(text: Text, words: Words, scratch: Path, **options: Any) -> Model:
    sentences = (text.ids[x] for x in text.sentences())
    return _train(sentences, words.counts, scratch, {}, **options)._replace(words=words.forms)


def post_train(text: PairedText, start: Model, scratch: Path, **options: Any) -> Matrix:
    """The pairs' vectors. Each starts as its word's; the plain vectors stay as they are."""
    plain = len(start.words)
    counts = np.concatenate([np.bincount(text.ids, minlength=plain), text.counts])
    origins = enumerate([*range(plain), *text.word_of])
    known = {str(n): (start.vectors[row], start.contexts[row]) for n, row in origins}
    options["frozen"] = set(map(str, range(plain)))
    return _train(_with_pairs(text, plain), counts, scratch, known, **options).vectors[plain:]


def _with_pairs(text: PairedText, first_pair: int) -> Iterator[Ids]:
    """A copy of each sentence for each word's first pair, one for its second, and so on."""
    for sentence in text.sentences():
        owners, turns, pairs = text.pairs_at(np.arange(sentence.start, sentence.stop))
        copies = np.tile(text.ids[sentence], (turns.max(initial=-1) + 1, 1))
        copies[turns, owners] = first_pair + pairs
        yield from copies


def _train(
    sentences: Iterable[Any], counts: Ids, scratch: Path, start: Any, **options: Any
) -> Model:
    """gensim takes each number for a word. The model's rows are in their order."""
    size, by_word = 0, {str(n): max(count, 1) for n, count in enumerate(counts.tolist())}
    with scratch.open("w", encoding="ascii") as file:
        for ids in sentences:
            file.write(" ".join(map(str, ids.tolist())) + "\n")
            size += len(ids)
    model = word2vec(scratch, size, by_word, start, **options)
    scratch.unlink()
    rows = np.argsort(np.array(model.words, np.int64))
    return Model(list(by_word), counts, model.vectors[rows], model.contexts[rows])
