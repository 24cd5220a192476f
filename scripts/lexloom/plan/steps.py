"""A step is one stage with one choice of settings; each of its shards is a job."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from lexloom.files.hashes import text_id


@dataclass(frozen=True)
class Needs:
    """What one job asks of a scheduler."""

    mem_mb: float = 1000
    minutes: float = 0  # on top of an allowance for starting
    threads: int = 1
    gpu: bool = False


@dataclass(frozen=True, eq=False)
class Step:
    script: str  # under scripts/, without `.py`; its last part names the stage and the rule
    label: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    inputs: Mapping[str, "Step | list[Step] | None"] = field(default_factory=dict)
    shards: int | None = None
    in_step_with: str | None = None  # the input whose shard n is all that shard n reads of it
    files: tuple[Path, ...] = ()  # the user's files that it reads
    modules: tuple[str, ...] = ()  # modules that the script imports by name
    tuning: Mapping[str, Any] = field(default_factory=dict)  # leaves the result as it is
    needs: Needs = Needs()
    costly: bool = False
    published: str | None = None  # the folder that it writes in, if not one in the cache

    @property
    def stage(self) -> str:
        return self.script.rpartition("/")[2]

    @cached_property
    def key(self) -> str:
        """Equal settings over equal inputs share work; the number of shards makes no difference."""
        inputs = {name: [step.key for step in steps] for name, steps in self.sources().items()}
        return digest([self.stage, self.settings, inputs])

    @cached_property
    def jobs(self) -> list[str]:
        """Each job's name within its stage."""
        if self.published is not None:
            return [self.label]
        name = f"{re.sub(r'[^A-Za-z0-9_.+-]+', '-', self.label).strip('-.')[-40:]}-{self.key}"
        if self.shards is None:
            return [name]
        return [f"{name}/{shard + 1}-of-{self.shards}" for shard in range(self.shards)]

    def sources(self) -> dict[str, list["Step"]]:
        given = self.inputs.items()
        return {name: x if isinstance(x, list) else [x] for name, x in given if x}


def digest(value: Any) -> str:
    return f"{text_id(json.dumps(value, sort_keys=True)):016x}"[-10:]


def with_ancestors(steps: Iterable[Step]) -> Iterator[Step]:
    """The steps and all that they need, each once, inputs first."""
    seen = set()

    def visit(step: Step) -> Iterator[Step]:
        if (step.stage, step.jobs[0]) not in seen:
            seen.add((step.stage, step.jobs[0]))
            for sources in step.sources().values():
                for source in sources:
                    yield from visit(source)
            yield step

    for step in steps:
        yield from visit(step)


def history(step: Step) -> tuple[list[dict[str, Any]], list[Step]]:
    """The settings of all that leads to a step, for its metadata, and the models among that."""
    steps = list(with_ancestors([step]))
    return [{"stage": x.stage, **x.settings} for x in steps], [
        x for x in steps if x.stage == "model"
    ]
