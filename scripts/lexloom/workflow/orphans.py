"""Local jobs end with their run, so that those of a killed run never race with the next."""

import os
import threading
import time

_RUN = "LEXLOOM_RUN_PID"


def hold() -> None:
    os.environ[_RUN] = str(os.getpid())


def end_with_the_run() -> None:
    # A submitted job inherits the variable too, but not the process group.
    if (run := int(os.environ.get(_RUN, 0))) and _is_in_our_group(run):
        threading.Thread(target=_watch, args=(run,), daemon=True).start()


def _watch(run: int) -> None:
    while _is_in_our_group(run):
        time.sleep(0.5)
    os._exit(1)


def _is_in_our_group(process: int) -> bool:
    try:
        return os.getpgid(process) == os.getpgrp()
    except OSError:
        return False
