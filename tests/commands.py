"""Running commands, and the jobs that they start, in forks of a process that has done the imports.

Otherwise Snakemake would take three seconds to start, a job one, and a job with a model eight.
"""

import atexit
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

_WARM = Path(__file__).with_name("warm")
_ENVIRONMENT = dict(os.environ)  # before any test changes it


@cache
def warm_python():
    """It stands in for `python`. Beside it lies a `lexloom`."""
    folder = Path(tempfile.mkdtemp(prefix="lexloom-warm-"))
    atexit.register(shutil.rmtree, folder)
    client = shlex.join(map(str, [sys.executable, "-IS", _WARM / "client.py", folder / "socket"]))
    for name, arguments in (("python", ""), ("lexloom", "-m lexloom")):
        (folder / name).write_text(f'#!/bin/sh\nexec {client} {arguments} "$@"\n')
        (folder / name).chmod(0o755)
    command = [sys.executable, "-P", _WARM / "server.py", folder]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = {"OMP_WAIT_POLICY": "PASSIVE"} | _ENVIRONMENT
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    server = subprocess.Popen(command, cwd=folder, env=environment, **pipes)
    atexit.register(server.communicate)  # it ends with its input
    assert server.stdout.readline() == b"ready\n"
    return str(folder / "python")


def run_module(module, arguments, folder, env=None):
    """It starts afresh if `env` has what a library reads only as it starts."""
    env = env or {}
    is_warm = all(x == "PYTHONPATH" or x.startswith("LEXLOOM_") for x in env)
    command = [warm_python() if is_warm else sys.executable, "-m", module, *map(str, arguments)]
    streams = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True}
    return subprocess.run(command, cwd=folder, env=os.environ | env, **streams)
