"""The command line of a stage script, read off the signature of its `main`.

`main(out, some_input, other_inputs, *, a_setting=1)` writes into the folder `out`. Its other
positional parameters are input paths, given as `--some-input PATH`; the keyword-only ones are
settings, given together as `--settings JSON`. What it returns goes into the folder's `meta.json`.
"""

import argparse
import errno
import gc
import inspect
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.terminal.progress import notice
from lexloom.workflow import orphans

Facts = dict[str, Any]
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def run(main: Callable[..., Facts | None], *, whole_folder: bool = True) -> None:
    """Run a stage. Unless `whole_folder`, `out` is shared, and `main` writes its own metadata."""
    given = vars(_parser(main).parse_args())
    out, settings, tuning, code = map(given.pop, ("out", "settings", "tuning", "code"))
    arguments = given | settings | tuning
    orphans.end_with_the_run()
    if "OMP_NUM_THREADS" in os.environ:
        # Snakemake limits the BLAS libraries to the job's threads, but not the tokenizers.
        os.environ.setdefault("RAYON_NUM_THREADS", os.environ["OMP_NUM_THREADS"])
    gc.set_threshold(200_000)  # stages make millions of small objects and hardly any cycles
    name = Path(inspect.getfile(main)).stem
    if sys.stdout.isatty():
        print(f"\r\033[K\033[2m{name:16}{out}\033[0m", flush=True)  # over any other job's bar
    inputs = [path for x in given.values() if x for path in (x if isinstance(x, list) else [x])]
    try:
        for folder in inputs:
            artifacts.verify(folder)
        if not whole_folder:
            main(out, **arguments)
            return
        if out.exists() and not (out / artifacts.META).exists() and any(out.iterdir()):
            raise LexloomError(f"{out} holds other files. Give --out a folder of its own.")
        with artifacts.writing(out) as folder:
            folder.mkdir()
            facts = main(folder, **arguments) or {}
            sizes = artifacts.file_sizes(folder)
            artifacts.write_meta(folder, name, settings=settings, code=code, sizes=sizes, **facts)
    except Exception as error:
        if (message := _explain(error, out, inputs)) is None:
            raise
        notice(f"lexloom: error in stage {name}: {message}")
        sys.exit(1)


def _explain(error: BaseException, out: Path, inputs: list[Path]) -> str | None:
    """What to tell the user, unless the fault is in the code. Each library has its own errors."""
    if isinstance(error, LexloomError):
        return str(error)
    if any(os.strerror(code) in f"{error} {error.__context__}" for code in _NO_ROOM):
        return f"There is no room on the disk to write {out}. Free some, and run again."
    is_reader = type(error).__name__ in ("ArrowInvalid", "SafetensorError")
    if inputs and (is_reader or (type(error) is OSError and error.errno is None)):
        names = ", ".join(map(str, inputs))
        return f"One of its inputs is damaged ({error}). Delete them and run again: {names}"
    return str(error) if isinstance(error, OSError) else None


def _parser(main: Callable[..., Any]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=sys.modules[main.__module__].__doc__)
    parser.add_argument("--out", type=Path, required=True, help="the folder to write")
    settings = []
    for parameter in list(inspect.signature(main).parameters.values())[1:]:
        required = parameter.default is parameter.empty
        if parameter.kind is parameter.KEYWORD_ONLY:
            settings.append(parameter.name if required else f"{parameter.name} (optional)")
            continue
        parser.add_argument(
            f"--{parameter.name.replace('_', '-')}",
            type=Path,
            nargs="+" if "list[" in str(parameter.annotation) else None,
            required=required,
            metavar="PATH",
            help="input" if required else "optional input",
        )
    as_json: dict[str, Any] = {"type": json.loads, "default": {}, "metavar": "JSON"}
    parser.add_argument("--settings", **as_json, help=", ".join(settings) or "none")
    parser.add_argument("--tuning", **as_json, help="settings to leave out of meta.json")
    parser.add_argument("--code", metavar="DIGEST", help="the code's version, for meta.json")
    return parser
