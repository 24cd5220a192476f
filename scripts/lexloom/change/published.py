"""A finished run's `change` folder. It is all that look-ups and the report read."""

import os
import unicodedata
from difflib import get_close_matches
from typing import Any

from lexloom.change.ranking.candidates import bare
from lexloom.change.tables import MEASURES, SENSES, SHARES
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.published.branch import WORDS, PublishedBranch

_LATER = ("chance", "reason", "unsure")  # earlier releases did not write them all
_PLAIN_SENSE: dict[str, Any] = {"kind": "sense", "source": None, "unlisted": False, "dated": []}
Row = dict[str, Any]


def _verdict(row: Row) -> str | None:
    decided = {True: "changed", False: "stable"}.get(row["changed"])
    return "unsure" if row.get("unsure") else decided


class PublishedChange(PublishedBranch):
    def __init__(self, results: str | os.PathLike[str]) -> None:
        super().__init__(results, "change", "ranking of change", "lexloom run change")

    def ranking(self, method: str) -> list[Row]:
        """The measures with their `rank`, `verdict` and `flag`, the most changed first."""
        flags = self.column("flag")
        rows = self.table(f"{method}/{MEASURES}").to_pylist()
        if any(row["word"] not in flags for row in rows):
            raise LexloomError(f"{self.folder} is of an unfinished run. Run 'lexloom run change'.")
        return [
            {"rank": n, **row, "flag": flags[row["word"]], "verdict": _verdict(row)}
            | {x: row.get(x) for x in _LATER}
            for n, row in enumerate(rows, 1)
        ]

    def meaning(self, method: str) -> dict[str, str]:
        return dict(artifacts.read_meta(self.folder / method).get("meaning") or {})

    def senses(self, method: str) -> dict[str, list[Row]]:
        """By word, each with its `shares`; none for a method that knows no senses."""
        found: dict[str, list[Row]] = {}
        if self.holds(f"{method}/{SENSES}"):
            for row in self.table(f"{method}/{SENSES}").to_pylist():
                found.setdefault(row.pop("word"), []).append(_PLAIN_SENSE | row | {"shares": []})
            for row in self.table(f"{method}/{SHARES}").to_pylist():
                found[row.pop("word")][row.pop("sense") - 1]["shares"].append(row)
        return found

    def entry(self, typed: str, method: str) -> Row:
        word = self._find(unicodedata.normalize("NFC", " ".join(typed.split())))
        ranking = self.ranking(method)
        unmeasured = dict.fromkeys(["rank", "score", "noise", "changed", "verdict", *_LATER])
        measured = next((row for row in ranking if row["word"] == word), unmeasured)
        (row,) = self.rows_of(WORDS, word)
        sides = zip(self.meta["periods"], row.pop("periods"), strict=True)
        periods = [{"label": period["label"], **side} for period, side in sides]
        entry = {**row, **measured, "method": method, "of": len(ranking), "periods": periods}
        return entry | {"senses": self.senses(method).get(word, [])}

    def _find(self, typed: str) -> str:
        """`plane` finds `plane_nn`, in any case, if no other word matches."""
        words = list(self.column("flag"))
        spellings = (typed.lower(), typed.lower().replace(" ", "_"))
        alike = [word for word in words if {word.lower(), bare(word).lower()} & set(spellings)]
        if typed in words or len(alike) == 1:
            return typed if typed in words else alike[0]
        close = alike or get_close_matches(typed, words, 5)
        raise LexloomError(
            f"'{typed}' was not ranked: it is no target, or too rare (change.min_count). "
            f"Close spellings: {', '.join(close) or 'none'}."
        )
