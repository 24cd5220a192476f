"""What the Snakefile does before it declares its rules."""

import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lexloom.files.errors import LexloomError
from lexloom.plan.checks import check_inputs
from lexloom.plan.plan import BRANCHES, Plan
from lexloom.settings.files import read_local_file
from lexloom.settings.schema import DEFAULT_MODEL, resolve

_SECONDS_TO_OBJECT = 10


def start(config: Mapping[str, Any], root: Path, *, as_module: bool, is_main: bool) -> Plan:
    """The run's plan. Only the main process checks it: a cluster's nodes may have no network."""
    asked = asked_branches(sys.argv[1:]) if is_main else []
    try:
        local = {} if as_module else read_local_file()
        plan = Plan(resolve(local, config), root / "scripts", asked)
        if is_main:
            check_inputs(plan.asked_steps)
            _warn(plan)
    except (LexloomError, OSError) as error:
        sys.exit(f"lexloom: error: {error}")
    return plan


def asked_branches(arguments: Sequence[str]) -> list[str]:
    """Snakemake reads the Snakefile before it tells the targets, so this looks for them itself."""
    from snakemake.cli import get_argument_parser

    targets = get_argument_parser().parse_known_args(list(arguments))[0].targets or []
    named = [
        branch
        for branch in BRANCHES
        if any(branch == x or branch in Path(x).parts[-3:-1] for x in targets)
    ]
    return named or ["thesaurus"]


def _warn(plan: Plan) -> None:
    models = {step.settings["model"] for step in plan.asked_steps if step.stage == "model"}
    uses_default = plan.settings.encoder.model == DEFAULT_MODEL and (
        DEFAULT_MODEL in models or "thesaurus" in plan.asked
    )
    if plan.settings.language != "en" and uses_default:
        print(
            f"lexloom: {DEFAULT_MODEL} knows English only. For '{plan.settings.language}', set "
            "encoder.model, for instance to bert-base-multilingual-cased.",
            file=sys.stderr,
        )
    if redone := plan.redone_for_code():
        names = ", ".join(sorted({f"{step.stage} ({step.label})" for step in redone}))
        print(
            f"lexloom: the code has changed, so this long work will be redone: {names}.\n"
            "To keep the cached work, stop now and set compute.keep_cached to true "
            "(lexloom run --keep-cached).",
            file=sys.stderr,
        )
        if sys.stderr.isatty():
            time.sleep(_SECONDS_TO_OBJECT)
