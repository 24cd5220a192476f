"""`compute.keep_cached`: using costly work that older code did, with all that it was made from."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lexloom.files import artifacts
from lexloom.files.hashes import text_id
from lexloom.terminal.progress import warn
from lexloom.workflow.plan import Plan
from lexloom.workflow.steps import Step, with_ancestors


def keep_older_work(plan: Plan) -> None:
    """Work of two versions of the code is never mixed: their sentences or ids may differ."""
    kept: dict[str, str] = {}
    costly = [step for step in plan.steps() if step.costly]
    for step in sorted(costly, key=plan.is_finished):
        _migrate(plan, step)
        for lineage in _older(plan, step):
            if all(kept.get(identity, key) == key for identity, key in lineage.items()):
                kept |= lineage
                break
    plan.keys.keep(kept)


def could_keep(plan: Plan, steps: Sequence[Step]) -> list[Step]:
    """The costly steps that only a change in code makes run again."""
    pending = (step for step in steps if step.costly and not plan.is_finished(step))
    return [x for x in pending if any(_older(plan, x)) or _unmigrated(plan, x)]


def _older(plan: Plan, step: Step) -> Iterator[dict[str, str]]:
    """For each whole result of this step, by any code: its key and its ancestors', by identity."""
    ancestors = {plan.keys.of(x).identity: x for x in with_ancestors([step])}
    for meta in plan.metas(step.stage):
        lineage = meta.get("origin", {}).get("lineage", {})
        if lineage.keys() == ancestors.keys() and all(
            plan.is_finished(x, lineage[identity]) for identity, x in ancestors.items()
        ):
            yield lineage


def _unmigrated(plan: Plan, step: Step) -> bool:
    """Whether the first release left a result, whose `meta.json` does not say what it is from."""
    is_whole = all(plan.is_finished(x, x.signature) for x in with_ancestors([step]))
    return is_whole and "origin" not in artifacts.read_meta(plan.folders(step, step.signature)[0])


def _migrate(plan: Plan, step: Step) -> None:
    ancestors = list(with_ancestors([step]))
    if not _unmigrated(plan, step):
        return
    for earlier in ancestors:
        folders, identity = plan.folders(earlier, earlier.signature), plan.keys.of(earlier).identity
        meta = artifacts.read_meta(folders[0])
        origin = meta.get("origin") or {"key": earlier.signature, "identity": identity}
        if origin["identity"] != identity or not (
            "origin" in meta or _is_current(earlier, folders)
        ):
            warn(f"{folders[0]} may be of other files than today's, so {step.stage} is redone.")
            return
        if earlier is step:
            origin["lineage"] = {plan.keys.of(x).identity: x.signature for x in ancestors}
        artifacts.write_meta(folders[0], meta["format"], **meta | {"origin": origin})


def _is_current(step: Step, folders: list[Path]) -> bool:
    """That release kept no digests. So the corpus is read again, and other files go by time."""
    files = [file for own in step.user_files for file in own.files]
    if step.stage != "read":
        made = (folders[0] / artifacts.META).stat().st_mtime_ns
        return all(file.stat().st_mtime_ns <= made for file in files)
    from lexloom.corpus import reader, store

    own = step.spelt
    read = reader.CorpusReader(own["language"], own["file_format"], own.get("column")).read
    batches = store.batches(folders, ["text", "document"])
    stored = (x["text"] + x["document"] for batch in batches for x in batch.to_pylist())
    found = (x.text + x.document for file in files for x in read(file))
    return sum(map(text_id, stored)) == sum(map(text_id, found))
