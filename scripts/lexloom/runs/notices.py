"""What a run tells its user before its first job and after its last."""

import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from lexloom.branches import BRANCHES, part
from lexloom.cache import keeping
from lexloom.cache.plan import Plan
from lexloom.files import artifacts
from lexloom.settings.schema import DEFAULT_MODEL, MPNET, PARAPHRASE_MPNET
from lexloom.steps.step import Step
from lexloom.terminal.progress import warn

_SECONDS_TO_OBJECT = 10
_ENGLISH_ONLY = {DEFAULT_MODEL, MPNET["model"], PARAPHRASE_MPNET["model"]}


def warn_before(plan: Plan, steps: Sequence[Step], *, may_wait: bool) -> None:
    language = plan.settings.language
    models = {step.typed_settings["model"] for step in steps if step.stage == "model"}
    if language != "en" and (english := sorted(models & _ENGLISH_ONLY)):
        warn(
            f"{english[0]} knows English only. For '{language}', set encoder.model to null, "
            "or to a model that knows it."
        )
    if not plan.settings.compute.keep_cached and (redone := keeping.could_keep(plan, steps)):
        names = ", ".join(sorted({f"{step.stage} ({step.label})" for step in redone}))
        warn(
            f"the code has changed, so this long work will be redone: {names}.\n"
            "To keep the cached work, stop now and set compute.keep_cached to true "
            "(lexloom run --keep-cached)."
        )
        if may_wait and sys.stderr.isatty():
            time.sleep(_SECONDS_TO_OBJECT)


def announce(plan: Plan) -> None:
    """The results, and what to type next."""
    for branch in plan.asked:
        if plan.publishing(branch).is_finished():
            with suppress(BrokenPipeError):  # as under `| head`
                part(branch, "commands").announce(plan.settings.output)
    warn_of_older_text(plan)


def warn_of_older_text(plan: Plan) -> None:
    """A branch that was not run again still shows the sentences of documents that are gone."""
    for branch in BRANCHES:
        if not (plan.output / branch / artifacts.META).exists() or not plan.is_sound(branch):
            continue
        meta = artifacts.read_meta(plan.output / branch)
        lineage = meta.get("origin", {}).get("lineage")
        then, now = meta["settings"]["corpus"], plan.settings.corpus
        if lineage and (then == now or set(then) & set(now)):
            reads = (x for x in plan.steps([branch]) if x.stage == "read")
            was_read = any(key in plan.existing("read") for key in lineage.values())
            if was_read and any(plan.keys.of(x).identity not in lineage for x in reads):
                warn(
                    f"{plan.output / branch} is of the corpus as it was read before, and keeps its "
                    f"sentences. To renew it: lexloom run {branch}"
                )
