"""Build one vector for each word from its token vectors."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from lexloom.thesaurus.fallback import fill_gaps
from lexloom.thesaurus.tokens import open_tokens
from lexloom.vectors.table import WordVectors, read_vectors, write_vectors
from lexloom.workflow import stage


def main(
    out: Path,
    contexts: Path,
    tokens: list[Path],
    selection: Path | None = None,
    fallback: Path | None = None,
    *,
    method: str,
    layers: Sequence[int],
    options: dict[str, Any] | None = None,
    device: str | None = None,
) -> None:
    build = import_module(f"lexloom.thesaurus.methods.{method.replace('-', '_')}").build
    options = (options or {}) | ({"device": device} if device else {})
    with open_tokens(tokens, layers, contexts, selection) as selected:
        vectors = WordVectors(selected.words, build(selected, **options))
    write_vectors(fill_gaps(vectors, read_vectors(fallback)) if fallback else vectors, out)


if __name__ == "__main__":
    stage.run(main)
