"""A step is one stage with one choice of settings; each of its shards is a job."""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from lexloom.corpus.sources import endings
from lexloom.files.archives import is_hidden
from lexloom.files.errors import LexloomError
from lexloom.files.hashes import digest

_STARTING_MINUTES = 10
LONG_MINUTES = 5


class Needs(NamedTuple):
    """What one job asks of a scheduler."""

    mem_mb: float = 1000
    minutes: float = 0  # on top of an allowance for starting
    threads: int = 1
    gpu: bool = False

    def megabytes(self, attempt: int) -> int:
        return math.ceil(self.mem_mb * attempt)

    def runtime(self, attempt: int) -> int:
        return math.ceil((_STARTING_MINUTES + self.minutes) * attempt)


@dataclass(frozen=True, eq=False)
class UserFiles:
    """A setting that names files. The script gets its spelling, and the key the rest."""

    spelling: str | list[str]
    files: Sequence[Path]  # their content counts
    names: Sequence[str]  # as much of their names as bears on the result
    listing: Path | None = None  # of a corpus; the script gets this in place of the spelling
    digests: Sequence[str] = ()  # the listing's, which count in place of today's content


def user_file(path: str, setting: str) -> UserFiles:
    if not (file := Path(path).expanduser()).is_file():
        raise LexloomError(f"The file '{path}' does not exist. Correct the setting '{setting}'.")
    return UserFiles(str(file), [file], endings([file]))


def user_folder(path: str, names: Iterable[str] | None = None) -> UserFiles | str:
    """These files of a folder, or all. What is no folder is a name, as of a model, and stays so."""
    if not (folder := Path(path).expanduser()).is_dir():
        return path
    if names is None:
        names = (x.relative_to(folder).as_posix() for x in folder.rglob("*") if x.is_file())
    visible = sorted(name for name in names if not is_hidden(name) and "__pycache__" not in name)
    return UserFiles(path, [folder / name for name in visible], visible)


@dataclass(frozen=True, eq=False)
class Step:
    script: str  # under scripts/, without `.py`; its last part names the stage and the rule
    label: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    inputs: Mapping[str, "Step | Sequence[Step] | None"] = field(default_factory=dict)
    shards: int | None = None
    sharded_like: str | None = None  # the input whose shard n is all that shard n reads of it
    code: tuple[Path, ...] = ()  # files that the script loads without importing them
    tuning: Mapping[str, Any] = field(default_factory=dict)  # leaves the result as it is
    needs: Needs = field(default_factory=Needs)
    costly: bool = False  # a run warns before a change in code redoes it, and can keep it
    uses_spacy: bool = False  # under conda, in an environment of its own
    check: Callable[[], object] | None = None  # finds a fault before any work starts
    varying: tuple[str, ...] = ()  # settings and inputs; work that differs only in these is reused
    by_label: bool = False  # it records a path, so a folder with another label will not do

    @property
    def stage(self) -> str:
        return self.script.rpartition("/")[2]

    @cached_property
    def sources(self) -> dict[str, list["Step"]]:
        return {name: [x] if isinstance(x, Step) else [*x] for name, x in self.inputs.items() if x}

    def settings_with(self, view: Callable[[UserFiles], Any]) -> dict[str, Any]:
        return dict(json.loads(json.dumps(self.settings, default=view)))

    @cached_property
    def typed_settings(self) -> dict[str, Any]:
        return self.settings_with(lambda files: files.spelling)

    @cached_property
    def user_files(self) -> list[UserFiles]:
        found: list[UserFiles] = []
        self.settings_with(found.append)
        return found

    @cached_property
    def signature(self) -> str:
        """Tells a plan's steps apart without reading a file."""
        inputs = {name: [step.signature for step in steps] for name, steps in self.sources.items()}
        return digest([self.stage, self.typed_settings, inputs])

    @property
    def is_long_on_one_core(self) -> bool:
        """The time limits of other than costly steps are far above what they take."""
        return self.costly and self.needs.threads == 1 and self.needs.minutes > LONG_MINUTES

    def may_overlap(self, other: "Step") -> bool:
        """Whether neither waits for the other."""
        pairs = (self, other), (other, self)
        return all(x.signature != a.signature for a, b in pairs for x in with_ancestors([b]))


def with_ancestors(steps: Iterable[Step], seen: set[str] | None = None) -> Iterator[Step]:
    """The steps and all that they need, each once, inputs first."""
    seen = set() if seen is None else seen
    for step in steps:
        if step.signature not in seen:
            seen.add(step.signature)
            yield from with_ancestors(chain.from_iterable(step.sources.values()), seen)
            yield step
