"""A run's jobs: where each reads and writes, what it depends on, and its command."""

import json
import math
import os
import shlex
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.plan.change_publishing import publish_change
from lexloom.plan.code import code_digest
from lexloom.plan.polar import publish_polar
from lexloom.plan.publishing import publish_thesaurus
from lexloom.plan.steps import Needs, Step, digest, with_ancestors
from lexloom.plan.substitution import publish_substitution
from lexloom.settings.schema import Settings

BRANCHES = {
    "thesaurus": publish_thesaurus,
    "change": publish_change,
    "substitution": publish_substitution,
    "polar": publish_polar,
}
_STARTING_MINUTES = 10
_TEMPLATES = Path(__file__).parents[1] / "report" / "templates"


def _report(settings: Settings, published: Iterable[Step]) -> Step:
    """It holds what the published steps wrote, so its memory grows with theirs."""
    return Step(
        "report/report_page",
        "report",
        {"sentences": settings.report.sentences},
        files=tuple(sorted(_TEMPLATES.iterdir())),
        needs=Needs(1000 + max((step.needs.mem_mb for step in published), default=0)),
        published="",
    )


class Plan:
    def __init__(
        self, settings: Settings, scripts: Path, asked: Collection[str] = ("thesaurus",)
    ) -> None:
        """Every branch is planned, but only a fault in one that is `asked` for stops the run."""
        self.settings, self.scripts, self.asked = settings, scripts, asked
        self.output = settings.output_folder
        self.cache = self.output / "cache"
        self.faults: dict[str, LexloomError] = {}
        last: dict[str, list[Step]] = {}
        for branch, publish in BRANCHES.items():
            try:
                last[branch] = publish(settings)
            except LexloomError as error:
                if branch in asked:
                    raise
                self.faults[branch] = error
        self.asked_steps = list(with_ancestors(step for x in asked for step in last[x]))
        self.steps = [
            *with_ancestors(chain(*last.values())),
            _report(settings, chain(*last.values())),
        ]
        before_costly = with_ancestors(step for step in self.steps if step.costly)
        protected = {step.key for step in before_costly} if settings.compute.keep_cached else set()
        self.jobs = {
            (step.stage, name): Job(self, step, shard, step.key in protected)
            for step in self.steps
            for shard, name in enumerate(step.jobs)
        }

    def folders(self, step: Step) -> list[Path]:
        if step.published is not None:
            return [self.output / step.published]
        return [self.cache / step.stage / name for name in step.jobs]

    def names(self, stage: str) -> list[str]:
        return [name for own_stage, name in self.jobs if own_stage == stage]

    def redone_for_code(self) -> list[Step]:
        """Finished costly steps that will run again because of a change in code."""
        changed = {
            job.step.key for job in self.jobs.values() if job.recorded not in (None, job.code)
        }
        return [
            step
            for step in self.asked_steps
            if step.costly
            and any(folder.exists() for folder in self.folders(step))
            and any(earlier.key in changed for earlier in with_ancestors([step]))
        ]


def unused(plans: Sequence[Plan]) -> list[Path]:
    """Folders in the plans' cache that none of their jobs writes."""
    used = {job.folder for plan in plans for job in plan.jobs.values()}
    sharded = {folder.parent for folder in used}
    found = []
    for folder in sorted(plans[0].cache.glob("*/*")):
        found += sorted(folder.iterdir()) if folder in sharded else [folder]
    return [folder for folder in found if folder not in used and folder.is_dir()]


@dataclass(frozen=True)
class Job:
    plan: Plan
    step: Step
    shard: int
    keep_cached: bool

    @property
    def folder(self) -> Path:
        return self.plan.folders(self.step)[self.shard]

    @property
    def inputs(self) -> dict[str, list[str]]:
        inputs = {}
        for name, sources in self.step.sources().items():
            folders = [str(folder) for source in sources for folder in self.plan.folders(source)]
            inputs[name] = [folders[self.shard]] if name == self.step.in_step_with else folders
        return inputs

    @property
    def needed(self) -> list[str]:
        """Its inputs for Snakemake, to which a published folder is no output, but its files are."""
        sources = [source for own in self.step.sources().values() for source in own]
        published = {str(self.plan.folders(x)[0]) for x in sources if x.published is not None}
        folders = chain(*self.inputs.values())
        return [f"{path}/{artifacts.META}" if path in published else path for path in folders]

    @property
    def settings(self) -> str:
        """One string, since Snakemake compares params as a set and would miss two that swap."""
        is_cut = self.step.shards and not self.step.in_step_with
        shard = {"shard": self.shard, "shards": self.step.shards} if is_cut else {}
        return json.dumps({**self.step.settings, **shard}, sort_keys=True)

    @property
    def files(self) -> str:
        """Sizes and times, since Snakemake misses an input that is replaced by an older file."""
        files = self.step.files
        if self.step.stage == "read":
            files = files[self.shard :: self.step.shards]
        # Folders' names count too, as they may give a date or a word.
        above = os.path.commonpath([file.absolute().parent for file in files] or [Path()])
        found = [(os.path.relpath(file, above), file.stat()) for file in files]
        stamps = [(name, stat.st_size, stat.st_mtime_ns) for name, stat in found]
        # The key tells two inputs that swapped places, which Snakemake compares as a set.
        return f"{self.step.key}-{digest(stamps)}"

    @property
    def recorded(self) -> str | None:
        """The code that made the cached result, if there is one."""
        if self.step.published is not None or not (self.folder / artifacts.META).exists():
            return None
        return str(artifacts.read_meta(self.folder)["code"])

    @property
    def code(self) -> str:
        kept = self.recorded if self.keep_cached else None
        return kept or code_digest(self.plan.scripts, self.step.script, self.step.modules)

    def command(self, python: str) -> str:
        """All of the command that may change without changing the result."""
        scripts = self.plan.scripts
        words = ["env", f"PYTHONPATH={scripts}", python, str(scripts / f"{self.step.script}.py")]
        words += ["--out", str(self.folder)]
        for name, folders in self.inputs.items():
            words += [f"--{name.replace('_', '-')}", *folders]
        if self.step.tuning:
            words += ["--tuning", json.dumps(self.step.tuning)]
        return shlex.join(words)

    def mem_mb(self, attempt: int) -> int:
        return math.ceil(self.step.needs.mem_mb * attempt)

    def minutes(self, attempt: int) -> int:
        return math.ceil((_STARTING_MINUTES + self.step.needs.minutes) * attempt)
