"""What users have decided about pairs of words. A decision overrules the run."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.terminal.options import Options, results_folder

if TYPE_CHECKING:  # every command's start imports this module, and Arrow is slow to load
    from lexloom.thesaurus.relations.table import Related

SOURCE = "decision"


class Decisions:
    """A file's decisions, spelt as in `words`: case counts only to tell two of these apart."""

    def __init__(self, path: Path, words: Iterable[str] = ()) -> None:
        from lexloom.thesaurus import decisions_file

        self.path, known = path, sorted(words)
        self._spelling = {word.lower(): word for word in known} | {word: word for word in known}
        self.sheet = decisions_file.read(path, self.spelt)

    def spelt(self, word: str) -> str:
        return self._spelling.get(word) or self._spelling.get(word.lower(), word)

    def __len__(self) -> int:
        return len(self.sheet.verdicts)

    def get(self, word: str, neighbour: str) -> "Related | None":
        """A rejected pair is `related`, with both of its confidences 0."""
        from lexloom.thesaurus.decisions_file import REJECTED
        from lexloom.thesaurus.relations.table import SAME, Related

        if not (verdict := self.sheet.get(word, neighbour)):
            return None
        if verdict == REJECTED:
            return Related(word, neighbour, "related", 0.0, 0.0, SOURCE)
        return Related(word, neighbour, verdict, float(verdict in SAME), 1.0, SOURCE)

    def rows(self) -> list["Related"]:
        """Every decision, both ways round."""
        pairs = sorted({way for pair in self.sheet.verdicts for way in (pair, pair[::-1])})
        return [row for pair in pairs if (row := self.get(*pair))]

    def apply(self, rows: Iterable["Related"]) -> list["Related"]:
        """The same pairs in the same order, those that were decided as they were decided."""
        decided = {row[:2]: row for row in self.rows()}
        return [decided.get(row[:2], row) for row in rows]

    def unlisted(self, rows: Iterable["Related"]) -> list["Related"]:
        """The accepted and retyped pairs that `rows` lack. Their words may have left the run."""
        kept = {row[:2]: row for row in self.rows() if row.relation_confidence}
        for row in rows:
            kept.pop(row[:2], None)
        return list(kept.values())


def add_option(parser: argparse.ArgumentParser) -> None:
    text = "the reviewed pairs (default: the setting thesaurus.decisions)"
    parser.add_argument("--decisions", type=Path, metavar="FILE", help=text)


def for_options(options: Options) -> Decisions:
    from lexloom.thesaurus.published import Published

    run = Published(results_folder(options))
    return Decisions(run.decisions_file(options.decisions), run.column("frequency"))
