"""Reading a branch's folder in a finished run."""

import csv
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.files import artifacts
from lexloom.files.errors import LexloomError, did_you_mean
from lexloom.pairs.relations import DECISIONS_SETTING
from lexloom.settings.config_files import LOCAL_FILE, read_file

WORDS = "words.parquet"


def find(results: Path, branch: str) -> Path | None:
    """The branch's folder in a results folder, or the one that was given in its place."""
    folders = (x for x in (artifacts.current(results / branch), results) if format_of(x) == branch)
    return next(folders, None)


def is_built(results: Path, branch: str) -> bool:
    """For a folder that nobody has named, and that may be another program's."""
    return (artifacts.current(results / branch) / artifacts.META).exists()


def format_of(folder: Path) -> str | None:
    return artifacts.read_meta(folder)["format"] if (folder / artifacts.META).exists() else None


class PublishedBranch:
    def __init__(
        self, results: str | os.PathLike[str], branch: str, product: str, command: str
    ) -> None:
        given = Path(results).expanduser()
        if not (folder := find(given, branch)):
            raise LexloomError(
                f"There is no {product} in '{given}'. Build one with '{command}', or name the "
                "folder that a run wrote."
            )
        self.folder, self.meta = folder, artifacts.read_meta(folder)
        self.methods: list[str] = self.meta["methods"]
        self._time = (self.folder / artifacts.META).stat().st_mtime_ns

    def is_replaced(self) -> bool:
        file = self.folder / artifacts.META
        return not file.exists() or file.stat().st_mtime_ns != self._time

    def choose_method(self, method: str | None) -> str:
        """By default `best`, or else the last of the run's methods."""
        if method is None:
            method = "best" if "best" in self.methods else self.methods[-1]
        if method not in self.methods:
            hint = did_you_mean(method, self.methods)
            raise LexloomError(f"'{method}' was not among the last run's methods. {hint}")
        artifacts.read_meta(self.folder / method)  # refuses a newer format
        return method

    def project(self, *usual_files: str) -> Path:
        """The folder that the run's relative paths start from, as far as its files tell."""
        above = Path(os.path.normpath(self.folder / ".." / ".."))
        is_above = any((above / x).exists() for x in [str(LOCAL_FILE), *usual_files])
        return above if is_above else Path()

    def project_file(self, setting: str, default: str) -> Path:
        """The file that a setting in the form BRANCH.NAME names: today, or else when it ran."""
        project, (branch, setting) = self.project(default), setting.split(".")
        config = read_file(project / LOCAL_FILE) if (project / LOCAL_FILE).exists() else {}
        sections = (config.get(branch), self.meta["settings"].get(branch))
        named = [config.get(f"{branch}.{setting}")]
        named += [section.get(setting) for section in sections if isinstance(section, dict)]
        return project / Path(str(next(filter(None, named), default))).expanduser()

    def decisions_file(self, given: str | os.PathLike[str] | None = None) -> Path:
        """The one that was asked for, or else that of the project to which the run belongs."""
        if given is None:
            return self.project_file(DECISIONS_SETTING, "decisions.tsv")
        if not (path := Path(given).expanduser()).exists():
            raise LexloomError(f"The file of decisions '{given}' does not exist.")
        return path

    def holds(self, name: str) -> bool:
        return (self.folder / name).exists() or name in self.meta.get("sizes", ())

    def damaged(self, name: str) -> LexloomError:
        return LexloomError(f"{self.folder / name} is missing or damaged. Delete it and run again.")

    def text(self, name: str) -> str:
        size = self.meta.get("sizes", {}).get(name, 0)
        if not (file := self.folder / name).is_file() or file.stat().st_size < size:
            raise self.damaged(name)
        return file.read_bytes().decode()

    @contextmanager
    def open(self, name: str) -> Iterator[pq.ParquetFile]:
        try:
            with pq.ParquetFile(self.folder / name) as file:
                yield file
        except (OSError, pa.ArrowInvalid) as error:
            raise self.damaged(name) from error

    def table(self, name: str, columns: list[str] | None = None) -> pa.Table:
        with self.open(name) as file:
            return file.read(columns)

    def column(self, name: str) -> dict[str, Any]:
        """One column of the words' table, by word."""
        words, values = self.table(WORDS, ["word", name])
        return dict(zip(words.to_pylist(), values.to_pylist(), strict=True))

    def rows_of(self, name: str, word: str) -> list[dict[str, Any]]:
        """One word's rows in a table that is sorted by its first column, `word`."""
        # pyarrow's own filters would import pandas, which takes longer than a look-up.
        rows = []
        with self.open(name) as file:
            for group in range(file.num_row_groups):
                bounds = file.metadata.row_group(group).column(0).statistics
                if bounds and bounds.has_min_max and bounds.min <= word <= bounds.max:
                    table = file.read_row_group(group)
                    if word in (words := table["word"].to_pylist()):
                        rows += table.slice(words.index(word), words.count(word)).to_pylist()
        return rows

    def tsv(self, name: str) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.text(name), newline=""), delimiter="\t"))
