"""Spaces that are built on first use, without a run, and kept in the user's cache."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from filelock import FileLock

from lexloom.contexts.marking import Marked
from lexloom.files import artifacts
from lexloom.files.hashes import text_id
from lexloom.polar.building import build_space
from lexloom.polar.space import Space
from lexloom.polar.wordnet_oracle import from_wordnet
from lexloom.settings.polar import Recipe
from lexloom.terminal.progress import in_batches, warn
from lexloom.vectors.table import Matrix

_AT_ONCE = 2000
_RUNS_WORDNET = Path("resources", "wordnet-3.0")


def cached_space(
    recipe: Recipe, revision: str, embed: Callable[[list[Marked]], Matrix], wordnet: str | None
) -> Space:
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lexloom"
    settings = recipe.model_dump(include={"method", "layers", "axes", "select"})
    key = text_id(json.dumps([settings, revision, artifacts.VERSION], sort_keys=True))
    folder = home / f"polar-{Path(recipe.encoder.model).name}-{key:x}"
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(home / "polar.lock"):
        if not folder.exists():
            warn(f"building a polar space in {folder}. This takes a few minutes, once.")
            tables = _wordnet_tables(home, wordnet)
            oracle = from_wordnet(
                tables, related=recipe.axes.related, instances=recipe.axes.instances
            )
            spans = sorted({use.marked for use in oracle.uses})
            vectors: dict[Marked, Matrix] = {}
            for batch in in_batches("Encoding the poles", spans, _AT_ONCE, "uses", file=sys.stderr):
                vectors.update(zip(batch, embed(list(batch)), strict=True))
            matrix = np.stack([vectors[use.marked] for use in oracle.uses])
            with artifacts.writing(folder) as partial:
                build_space(oracle, matrix, **recipe.building()).save(partial)
                artifacts.write_meta(partial, "polar-method", settings=settings, revision=revision)
    return Space.load(folder)


def _wordnet_tables(home: Path, configured: str | None) -> Path:
    if not (folder := home / f"wordnet-tables-{artifacts.VERSION}").exists():
        from lexloom.lexicon import wordnet_import, wordnet_source

        download_to = _RUNS_WORDNET if _RUNS_WORDNET.exists() else home / _RUNS_WORDNET.name
        with artifacts.writing(folder) as partial:
            partial.mkdir()
            wordnet_import.write_tables(wordnet_source.locate(configured, download_to), partial)
    return folder
