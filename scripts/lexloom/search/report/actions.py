"""Trying a query in the served page, on the documents of the run's cached index."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field
from scipy import sparse

from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.search.export.corrections import fired_by
from lexloom.search.index import Index
from lexloom.search.published import PublishedSearch
from lexloom.search.rules import rewritten

_PAGE, _SNIPPET = 10, 30  # documents; words
_LONGEST_QUERY = 1000  # characters


class Actions:
    ACTIONS = ("try_query",)

    def __init__(self, folder: Path) -> None:
        self._run = PublishedSearch(folder)

    def try_query(self, query: Annotated[str, Field(max_length=_LONGEST_QUERY)]) -> dict[str, Any]:
        rules, index = fired_by(query, self._run), self._index
        typed = index.bags([query])
        return {
            "rules": [[x.query, x.expansion, x.kind, x.weight, x.headword] for x in rules],
            "before": self._first_page(typed, typed),
            "after": self._first_page(rewritten([query], rules, index), typed),
        }

    def _first_page(self, weights: sparse.csr_array, typed: sparse.csr_array) -> list[Any]:
        ((documents, _),) = self._index.search(weights, _PAGE)
        return [
            [number, self._index.ids[number], self._snippet(number, weights, typed)]
            for number in documents.tolist()
        ]

    def _snippet(
        self, document: int, weights: sparse.csr_array, typed: sparse.csr_array
    ) -> list[tuple[str, str]]:
        """The stretch that matches best. Each word is "typed", "added" by a rule, or neither."""
        index = self._index
        tokens = index.tokens[index.ends[document - 1] if document else 0 : index.ends[document]]
        terms = index.term_of_word[tokens]
        gains = (np.append(weights.toarray(), 0) * index.idf)[terms]  # the last is the term -1
        best = int(np.convolve(gains, np.bartlett(_SNIPPET + 2)[1:-1]).argmax())
        start = max(min(best + 1, len(tokens)) - _SNIPPET, 0)
        words = [
            (
                index.words[tokens[n]],
                "typed" if terms[n] in typed.indices else "added" * bool(gains[n]),
            )
            for n in range(start, min(start + _SNIPPET, len(tokens)))
        ]
        return [("…", "")] * (start > 0) + words + [("…", "")] * (start + _SNIPPET < len(tokens))

    @cached_property
    def _index(self) -> Index:
        cache = self._run.folder.parent / "cache"
        folder = cache / "index_documents" / self._run.meta.get("index", "")
        if not (folder / artifacts.META).exists():
            raise LexloomError(
                f"The documents are no longer in {cache}. Bring them back with "
                "'lexloom run search --forcerun index_documents'."
            )
        return Index.load(folder)
