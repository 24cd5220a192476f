"""One run of the workflow: what its rules ask of the plan."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from snakemake.io import ancient

from lexloom.branches import BRANCHES
from lexloom.cache import keeping, reuse
from lexloom.cache.lock import lock
from lexloom.cache.plan import Job, Plan
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.files.text import without_controls
from lexloom.runs import notices
from lexloom.runs.snakemake_state import SnakemakeState
from lexloom.settings.config_files import read_local_file
from lexloom.settings.schema import resolve
from lexloom.steps.host import Role
from lexloom.steps.step import Step


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Snakemake would show a traceback."""
    try:
        yield
    except (LexloomError, OSError) as error:
        sys.exit(without_controls(f"lexloom: error: {error}"))


class Run:
    latest: "Run | None" = None  # for `lexloom run` to tell of

    @_plain_errors()
    def __init__(self, config: Mapping[str, Any], workflow: Any) -> None:
        self.snakemake = SnakemakeState(workflow)
        self.settings = resolve({} if self.snakemake.is_module else read_local_file(), config)
        self.output = self.settings.output_folder
        self._lock = cache(lambda: lock(self.output))
        self.announce = cache(lambda: notices.announce(self.plan))
        self._follows_forced = cache(self._is_or_follows_forced)
        self._forced: list[Step] = []
        Run.latest = self

    @cached_property
    def leads(self) -> bool:
        return self.snakemake.runs_jobs() and not self.snakemake.is_on_a_node

    @cached_property
    def plan(self) -> Plan:
        if self.leads and self.output.exists():
            self._lock()
        role: Role = "node" if self.snakemake.is_on_a_node else "lead" if self.leads else "look"
        return keeping.make_plan(self.settings, role)

    @_plain_errors()
    def job(self, wildcards: Mapping[str, str]) -> Job:
        stage, name = wildcards.get("stage"), wildcards.get("job")
        return self.plan.job(stage, name) if stage and name else self.plan.report()

    def threads(self, wildcards: Mapping[str, str]) -> int:
        """Half the cores beside a long job on one: asking for all, it would wait for that."""
        step, cores = self.job(wildcards).step, self.snakemake.local_cores
        if step.needs.threads > 1 and cores:
            long = (x for x in self.plan.steps(self.plan.asked) if x.is_long_on_one_core)
            if any(x.may_overlap(step) and not self.plan.is_finished(x) for x in long):
                return min(step.needs.threads, max(cores // 2, 1))
        return step.needs.threads

    def job_inputs(self, wildcards: Mapping[str, str]) -> list[str]:
        job = self.job(wildcards)
        is_fresh = job.is_finished() and not self._follows_forced(job.step)
        return self._inputs(job.output, job.all_inputs(), is_fresh)

    def published(self, branch: str) -> str:
        self._ask(branch)
        return str(self.plan.publishing(branch).output)

    def published_file_inputs(self, wildcards: Mapping[str, str]) -> list[str]:
        branch = wildcards["file"].partition("/")[0]
        stamp = Path(self.published(branch))
        return self._inputs(self.output / wildcards["file"], [stamp], self._is_published(branch))

    def report_inputs(self, _: object) -> list[str]:
        """It waits for all that this run publishes."""
        for branch in BRANCHES:
            if any(x.is_relative_to(self.output / branch) for x in self.snakemake.target_files()):
                self._ask(branch)
        if not (self.plan.asked or self.snakemake.is_on_a_node):
            self._ask(BRANCHES[0])
        asked = self.plan.asked
        is_fresh = self.job({}).is_finished() and all(map(self._is_published, asked))
        stamps = [Path(self.published(branch)) for branch in asked]
        return self._inputs(self.output / "report.html", stamps, is_fresh)

    def _inputs(self, output: Path, inputs: Sequence[Path], is_fresh: bool) -> list[str]:
        """Neither a newer input nor a missing one is a reason to redo what is fresh."""
        if is_fresh:
            self.snakemake.mark_fresh(output)
            return [ancient(str(path)) for path in inputs if path.exists()]
        if output.exists():
            self.snakemake.mark_outdated(output)
        return list(map(str, inputs))

    def _is_published(self, branch: str) -> bool:
        job = self.plan.publishing(branch)
        return job.is_finished() and not self._follows_forced(job.step)

    def _is_or_follows_forced(self, step: Step) -> bool:
        if any(self.snakemake.is_forced(job.output) for job in self.plan.jobs_of(step)):
            return True
        return any(self._follows_forced(x) for steps in step.sources.values() for x in steps)

    @_plain_errors()
    def _ask(self, branch: str) -> None:
        """Take a branch into the run: check it, and say what the user should know first."""
        plan = self.plan
        if branch in plan.asked:
            return
        plan.asked.append(branch)
        steps = plan.steps([branch])
        if self.snakemake.is_on_a_node:  # it may have no network, and the checks have passed
            return
        for step in steps:
            has_other_packages = self.snakemake.uses_conda and step.uses_spacy
            if step.check and not (plan.is_finished(step) or has_other_packages):
                step.check()
        if self.leads:
            self._lock()
            self._note_forced(steps)
        if plan.cache.exists() or self.leads:
            with suppress(OSError):
                plan.keys.memo.save()
        notices.warn_before(plan, steps, may_wait=self.leads)

    def _note_forced(self, steps: Sequence[Step]) -> None:
        self._forced += filter(self._follows_forced, steps)
        for step in filter(self.plan.is_kept, self._forced):
            raise LexloomError(
                f"{step.stage} ({step.label}) cannot be forced while compute.keep_cached keeps it."
            )
        if not self.snakemake.runs_handlers:
            self.forget_forced()

    def forget_forced(self) -> None:
        """So that they copy nothing, and a run that is stopped leaves the rest to the next."""
        while self._forced:
            if (step := self._forced.pop()).varying:
                reuse.withdraw(self.plan.cache / step.stage)
            for job in self.plan.jobs_of(step):
                artifacts.discard(job.output)
