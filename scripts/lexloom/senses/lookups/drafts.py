"""Entries as they are now: the run's, or drafted on demand for other words and for later edits.

A draft is remembered in the cache, as two lines of JSON, so that a listing reads only the first.
"""

import json
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.files.hashes import digest
from lexloom.pairs import decisions_file
from lexloom.pairs.relations import Pair, Related
from lexloom.senses.drafting.edits import Edit, by_word, read_edits
from lexloom.senses.drafting.tables import Row
from lexloom.senses.lookups.published import PublishedSenses
from lexloom.senses.sampling.sample import Word
from lexloom.senses.sampling.spelling import Spellings
from lexloom.terminal.progress import warn

if TYPE_CHECKING:
    from lexloom.senses.lookups.lookup import OpenCorpus


class NoCorpus(LexloomError):
    """The run cannot be asked for more than it has published."""


class Draft(NamedTuple):
    entry: Row
    uses: list[Row]
    edits: list[Edit]  # the word's, in the file
    notices: list[str]


class Drafts:
    def __init__(self, run: PublishedSenses) -> None:
        self.run, self._cache = run, run.folder.parent / "cache"
        self.folder = self._cache / "look-ups" / run.method
        self._model = threading.Lock()  # a server's threads take turns at it
        self.corpus: OpenCorpus | None = None

    def look_up(self, typed: str) -> Draft:
        """For a terminal or an export. The page shows notices and decisions by itself."""
        for notice in (draft := self.draft(typed)).notices:
            warn(notice)
        self._follow_decisions([draft.entry])
        return draft

    def draft(self, typed: str) -> Draft:
        others = self.remembered()
        word = self.run.spellings.find(typed) or Spellings(others, self.run.language).find(typed)
        edits = self.edits(others)[word] if word else []
        try:
            draft = (word and self._at_hand(word, edits)) or self._drafted(word or typed)
        except LexloomError as reason:
            if word:
                draft = self._outdated(word, edits, reason)
            elif isinstance(reason, NoCorpus):
                hint = self.run.spellings.hint(typed)
                raise LexloomError(f"'{typed}' has no entry. {reason}{hint}") from None
            else:
                raise
        self.run.with_relations([draft.entry])
        return draft

    def of_all(self) -> tuple[list[Row], dict[str, list[Row]]]:
        """The entries of the run's words and of all edited ones; the uses of those drafted anew."""
        entries, uses = {x["word"]: x for x in self.run.entries()}, {}
        now = self.edits(self.remembered())
        self._follow_decisions(entries.values())
        stale = {word for word in entries if now[word] != self._applied[word]}
        for word in sorted(stale | (now.keys() - entries.keys())):
            try:
                draft = self.look_up(word)
                entries[draft.entry["word"]], uses[draft.entry["word"]] = draft[:2]
            except LexloomError as error:
                warn(f"The edits of '{word}' are left out: {error}")
        return [entries[word] for word in sorted(entries)], uses

    def afresh(self, typed: str) -> Row:
        """Its entry by today's code. The word is then quick to draft again."""
        with self._model:
            return self._open().completed(self._open().senses(*self._word(typed)))[0]

    def lines(self, typed: str, beside: str | None) -> list[Row]:
        from lexloom.senses.lookups.concordance import whole

        with self._model:
            return whole(self._open(), self._open().senses(*self._word(typed)), beside)

    def remembered(self) -> dict[str, list[str]]:
        """The words beyond the run's that were looked up, with their forms."""
        heads = []
        for file in self.folder.glob("[!.]*.jsonl"):
            with suppress(OSError, ValueError), file.open("rb") as lines:
                heads.append(json.loads(lines.readline()))
        return {x["word"]: x["forms"] for x in heads if not self._is_the_runs(x["word"])}

    def edits(self, others: dict[str, list[str]]) -> dict[str, list[Edit]]:
        """The file's, by word. `others` are the words beyond the run's, with their forms."""
        spellings = self.run.spellings, Spellings(others, self.run.language)
        return by_word(read_edits(self.run.edits_file), *spellings)

    def version(self, edits: list[Edit]) -> str:
        """Of an entry with these edits. Its numbers hold for as long as this does."""
        return digest([self.run.meta.get("origin"), edits])

    @cached_property
    def _applied(self) -> dict[str, list[Edit]]:
        return by_word((Edit(*x) for x in self.run.facts["edits"]), self.run.spellings)

    @cached_property
    def _decided(self) -> dict[Pair, Related]:
        return decisions_file.read(self.run.decisions_file()).rows()

    def _is_the_runs(self, word: str) -> bool:
        return self.run.spellings.find(word) == word

    def _at_hand(self, word: str, edits: list[Edit]) -> Draft | None:
        if self._is_the_runs(word) and edits == self._applied[word]:
            notices = [x for x in self.run.facts["notices"] if any(y.use in x for y in edits)]
            return Draft(self.run.entry(word), self.run.uses(word), edits, notices)
        with suppress(OSError, ValueError):
            head, (entry, uses, notices) = self._stored(word)
            if head["made_from"] == self.version(edits):
                return Draft(entry, uses, edits, notices)
        return None

    def _outdated(self, word: str, edits: list[Edit], reason: LexloomError) -> Draft:
        """What there is of a word that cannot be drafted again."""
        if self._is_the_runs(word):
            entry, uses = self.run.entry(word), self.run.uses(word)
            notice = f"The latest edits of '{word}' show after the next 'lexloom run senses'."
        else:
            entry, uses, _ = self._stored(word)[1]
            notice = f"This entry of '{word}' is from before the latest run or edit."
        return Draft(entry, uses, edits, [f"{notice} {reason}"])

    def _follow_decisions(self, entries: Iterable[Row]) -> None:
        for entry in entries:
            for near in (x for sense in entry["senses"] for x in sense["neighbours"]):
                if decision := self._decided.get((entry["word"], near["word"])):
                    near["relation"] = decision.relation

    def _file(self, word: str) -> Path:
        return self.folder / f"{digest(word)}.jsonl"

    def _stored(self, word: str) -> list[Any]:
        return [json.loads(line) for line in self._file(word).read_bytes().splitlines()]

    def _drafted(self, typed: str) -> Draft:
        with self._model:
            word, edits = self._word(typed)
            if draft := self._at_hand(word.word, edits):  # under a form that only the corpus knew
                return draft
            senses = self._open().senses(word, edits)
            draft = Draft(*self._open().completed(senses), edits, senses.grouping.notices)
        head = {"word": word.word, "forms": word.forms, "made_from": self.version(edits)}
        lines: list[Any] = [head, [draft.entry, draft.uses, draft.notices]]
        with suppress(OSError):  # somebody else's results are still worth a look-up
            text = "".join(f"{json.dumps(line)}\n" for line in lines)
            artifacts.write_text(self._file(word.word), text)
        return draft

    def _word(self, typed: str) -> tuple[Word, list[Edit]]:
        word = self._open().word(self.run.spellings.find(typed) or typed)
        return word, self.edits(self.remembered() | {word.word: word.forms})[word.word]

    def _open(self) -> "OpenCorpus":
        if self.run.meta["settings"]["senses"]["data"]:
            raise NoCorpus("This run read a benchmark, and has no corpus to look in.")
        inputs = self.run.facts["sample"]["inputs"]
        folders = {name: [self._cache / x for x in paths] for name, paths in inputs.items()}
        if not all((x / artifacts.META).exists() for paths in folders.values() for x in paths):
            raise NoCorpus(
                f"The corpus is no longer in {self._cache}. Bring it back with "
                "'lexloom run senses --forcerun sense_sample'."
            )
        from lexloom.senses.lookups.lookup import OpenCorpus  # slow to import

        self.corpus = self.corpus or OpenCorpus(self.run, folders)
        return self.corpus
