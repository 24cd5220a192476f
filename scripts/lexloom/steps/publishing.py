"""The last steps of a run: publishing a branch, and the report."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lexloom.branches import BRANCHES, part
from lexloom.files.tree import ROOT
from lexloom.settings.schema import Settings
from lexloom.steps.step import Needs, Step, with_ancestors


def history(step: Step) -> list[dict[str, Any]]:
    """The settings of all that leads to a step, for its metadata."""
    return [
        {"stage": x.stage, **_model_read(x), **x.typed_settings} for x in with_ancestors([step])
    ]


def _model_read(step: Step) -> dict[str, Any]:
    """Whose token vectors a step reads, as a method may have several models."""
    for encoding in step.sources.get("tokens", ()):
        for model in encoding.sources.get("model", ()):
            is_adapted = {"shipped", "weights", "trained"} & {*encoding.settings, *encoding.sources}
            adapted = {"adapted": True} if is_adapted else {}
            return {"model": model.typed_settings["model"], **adapted}
    return {}


class Folder(NamedTuple):
    """A published folder: the files of these steps, and a `meta.json`."""

    parts: Sequence[Step]
    meta: dict[str, Any]


def publish_step(branch: str, top: Folder, methods: Mapping[str, Folder]) -> Step:
    """The last step of a branch."""
    parts: list[Step] = []
    models: list[Step] = []
    folders = {}
    for name, folder in {"": top, **methods}.items():
        used = [x for x in with_ancestors(folder.parts) if name and x.stage == "model"]
        folders[name] = {
            "parts": list(range(len(parts), len(parts) + len(folder.parts))),
            "models": {x.typed_settings["model"]: len(models) + n for n, x in enumerate(used)},
            "meta": folder.meta if name else {**folder.meta, "methods": list(methods)},
        }
        parts += folder.parts
        models += used
    settings = {"branch": branch, "folders": folders}
    return Step("shared/publish", branch, settings, {"parts": parts, "models": models})


def report_step(settings: Settings, publishing: Iterable[Step]) -> Step:
    """The page holds what the branches published, so its memory grows with theirs."""
    files = sorted(ROOT.glob("scripts/lexloom/**/report/[!._]*.*"))
    for branch in BRANCHES:  # users' files that the page reads for itself
        for name in getattr(part(branch, "report"), "FILE_SETTINGS", ()):
            files.append(Path(getattr(getattr(settings, branch), name)).expanduser())
    most = max((x.needs.mem_mb for step in publishing for x in step.sources["parts"]), default=0)
    return Step(
        "report/report_page",
        "report",
        settings.report.model_dump(),
        code=tuple(filter(Path.is_file, files)),
        needs=Needs(1000 + most),
    )
