"""Drafting an entry on demand, by the run's own steps, from its cached corpus."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import numpy as np

from lexloom.contexts.marking import Marked
from lexloom.dictionary.linking import Linker
from lexloom.dictionary.opening import NONE, READ, SHIPPED, WORDNET
from lexloom.encoder import hub
from lexloom.files.errors import LexloomError
from lexloom.lexicon.wordnet_source import DOWNLOAD_TO, Database, locate
from lexloom.sense_space import inventory, weights
from lexloom.senses.drafting import definitions, entries, neighbours
from lexloom.senses.drafting.definer import Definer
from lexloom.senses.drafting.edits import Edit
from lexloom.senses.drafting.induction import induce
from lexloom.senses.drafting.senses import WordSenses
from lexloom.senses.drafting.tables import Row
from lexloom.senses.lookups.published import PublishedSenses
from lexloom.senses.method_steps import clusterer, options_of
from lexloom.senses.sampling import choice
from lexloom.senses.sampling.drawing import Drawing, draw
from lexloom.senses.sampling.sample import Word
from lexloom.senses.sampling.source import open_source
from lexloom.senses.sampling.spelling import tidied
from lexloom.settings import methods
from lexloom.vectors.table import Matrix
from lexloom.vocabulary.table import Entry, read_vocabulary

if TYPE_CHECKING:
    from lexloom.sense_space.encoder import SenseEncoder

_REMEMBERED, _AT_ONCE = 50_000, 64  # vectors


class OpenCorpus:
    def __init__(self, run: PublishedSenses, folders: dict[str, list[Path]]) -> None:
        """`folders` are those that the run drew its sample from."""
        self.progress: float | None = None  # of the lines that the model is reading
        self._recipe, self._drawn = run.facts["settings"], run.facts["sample"]
        self._linker = Linker(run.language, READ if self._recipe["space"]["weights"] else SHIPPED)
        self._latest: dict[str, Word] = {}  # an edited word is drafted again and again
        self._vectors: dict[Marked, Matrix] = {}
        self._run, self.files = run, run.facts["files"]
        self._vocabulary = read_vocabulary(folders["vocabulary"][0])
        name = self._drawn.get("dictionary", NONE)
        name = name if name in (WORDNET, NONE) else str(self._path(name))
        wordnet = self._wordnet if "wordnet" in folders else None
        self.source = open_source(
            folders["counts"], folders["sentences"], run.language, name, wordnet
        )

    def entry(self, typed: str) -> Entry:
        text, fewest = self.source.text, self._drawn["fewest"]
        (entry,) = choice.listed([tidied(typed)], self._vocabulary, text, fewest).values()
        return entry or self._refuse(typed)

    def word(self, typed: str) -> Word:
        """With the uses that the run would have drawn."""
        if (entry := self.entry(typed)).word not in self._latest:
            drawing = Drawing(*(self._drawn[name] for name in Drawing._fields))
            word = next(iter(draw(self.source, [entry], drawing)), None) or self._refuse(typed)
            self._latest = {entry.word: word}
        return self._latest[entry.word]

    def senses(self, word: Word, edits: Sequence[Edit]) -> WordSenses:
        recipe, linker = self._recipe, self._linker
        method = str(self._path(x)) if methods.is_file(x := recipe["method"]) else x
        vectors = self._embed([use.marked for use in word.uses])
        clusters = induce(word, vectors, linker, self._embed, clusterer(method, options_of(recipe)))
        return WordSenses(word, vectors, clusters, edits, linker, self._embed)

    def completed(self, senses: WordSenses) -> tuple[Row, list[Row]]:
        """Its entry and its uses."""
        run, entry = self._run, entries.entry(senses, self._run.language, self.files)
        known = self._inventory
        near = neighbours.of_senses(entry, senses.grouping.centres, known)
        named = {x["word"] for x in chain.from_iterable(near)}
        words = {(x.word, x.pos) for x in known.senses if x.word in named}
        words |= {(entry["word"], part["pos"]) for part in entry["parts"]}
        wordnet = self._wordnet if run.facts["lexicon"] else None
        neighbours.add(entry, near, neighbours.Relations(words, run.language, wordnet))
        model = run.meta["settings"]["senses"].get("definer")
        is_needed = model and not all(sense["source"] for sense in entry["senses"])
        definer = Definer(self._model_folder(model, None)) if is_needed else None
        definitions.add_drafts(entry, run.language, definer)
        return entry, entries.uses(senses, self.files)

    def _refuse(self, typed: str) -> NoReturn:
        hint = self._run.spellings.hint(typed)
        raise LexloomError(f"'{typed}' does not occur in the corpus.{hint}")

    def _embed(self, spans: Sequence[Marked]) -> Matrix:
        if len(self._vectors) > _REMEMBERED:
            self._vectors.clear()
        unread = list(dict.fromkeys(x for x in spans if x not in self._vectors))
        for first in range(0, len(unread), _AT_ONCE):
            batch = unread[first : first + _AT_ONCE]
            self._vectors |= zip(batch, self._encoder.embed(batch).astype(np.float16), strict=True)
            self.progress = (first + _AT_ONCE) / len(unread) if batch[-1] != unread[-1] else None
        return np.array([self._vectors[x] for x in spans], np.float32)  # rounded as in a run

    def _path(self, given: str) -> Path:
        return self._run.project() / Path(given).expanduser()

    def _model_folder(self, name: str, revision: str | None) -> Path:
        return folder if (folder := self._path(name)).is_dir() else hub.fetch(name, revision)

    @cached_property
    def _inventory(self) -> inventory.Inventory:
        table = self._run.table(f"{self._run.method}/{inventory.FILE}")
        return inventory.Inventory.from_table(table)

    @cached_property
    def _wordnet(self) -> Database:
        folder = self._run.meta["settings"]["wordnet"]
        return locate(folder and str(self._path(folder)), self._run.project() / DOWNLOAD_TO)

    @cached_property
    def _encoder(self) -> "SenseEncoder":
        from lexloom.sense_space.encoder import SenseEncoder  # torch is slow to import

        run, recipe = self._run, self._recipe
        space, precision = recipe["space"], recipe["encoder"]["precision"]
        file = space["weights"] and self._path(space["weights"])
        if run.holds(trained := f"{run.method}/{weights.FILE}"):
            file = run.folder / trained
        model = space["model"] and self._model_folder(space["model"], space["revision"])
        return SenseEncoder(
            run.language, weights=file, model=model, device="cpu", precision=precision
        )
