"""Why a job would run: how it differs from the most alike of its stage's finished folders."""

import json
from collections.abc import Iterator
from typing import Any

from lexloom.cache.plan import Job
from lexloom.cache.reuse import finished_jobs


def reason(job: Job) -> str:
    plan, step = job.plan, job.step
    if step.stage == "report_page":
        return "it follows what is published, and its own settings"
    if step.stage == "publish":
        return f"{job.output.parent} lacks the results of these settings"
    if job.is_finished():
        return "it is forced"
    earlier = (meta["origin"] for meta in finished_jobs(plan.cache / step.stage).values())
    origin = job.origin()
    found = [list(_differences(job, origin, other)) for other in earlier if "code" in other]
    if causes := min(found, key=len, default=["it has not run yet"]):
        return ", ".join(causes)
    pending = [x for steps in step.sources.values() for x in steps if not plan.is_finished(x)]
    return f"it follows {pending[-1].stage}" if pending else "it has not run on these inputs"


def _differences(job: Job, new: dict[str, Any], old: dict[str, Any]) -> Iterator[str]:
    was, now = dict(_flat(old["settings"])), dict(_flat(new["settings"]))
    for name in dict.fromkeys([*now, *was]):
        if was.get(name) == now.get(name):
            continue
        if name.endswith(".files"):
            setting = name.removesuffix(".files")
            paths = dict(_flat(job.step.typed_settings)).get(setting, setting)
            yield f"{' '.join(paths) if isinstance(paths, list) else paths} has changed"
        else:
            setting = name.rpartition(".")[2]
            yield f"{setting} is {_short(now.get(name))} (was {_short(was.get(name))})"
    if new["shards"] != old["shards"]:
        yield f"it has {new['shards']} shards (had {old['shards']})"
    if new["code"] != old["code"] and was.get("method") == now.get("method"):
        yield "its code has changed"


def _flat(settings: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in settings.items():
        is_section = isinstance(value, dict)
        yield from _flat(value, f"{prefix}{name}.") if is_section else [(prefix + name, value)]


def _short(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False).replace('"', "")
    return text if len(text) < 40 else f"{text[:38]}…"
