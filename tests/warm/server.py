"""Imports the slow libraries once, and runs each client's command in a fork."""

import gc
import marshal
import multiprocessing
import os
import runpy
import signal
import socket
import socketserver
import sys
from contextlib import suppress
from importlib import import_module
from importlib.machinery import PathFinder
from multiprocessing.connection import wait
from pathlib import Path

LIBRARIES = (
    "gensim.models", "h5py", "matplotlib.figure", "nltk", "pyarrow.dataset", "pyarrow.parquet",
    "scipy.stats", "snakemake.cli", "transformers.models.auto.modeling_auto",
    "transformers.models.auto.tokenization_auto", "transformers.models.bert.modeling_bert",
    "lexloom.runs.run", "lexloom.steps.corpus_checks",
)  # fmt: skip


def warm_up():
    for name in LIBRARIES:
        import_module(name)
    from lexloom.cache.code_digest import bare_code
    from lexloom.cli.main import make_parser
    from lexloom.files.tree import ROOT
    from lexloom.lexicon.lemmas import is_known, is_word
    from lexloom.settings.schema import resolve

    make_parser()
    resolve()
    # These load dictionaries. The tests' made-up language is looked up in the Latin one.
    assert is_word("word", "en") and is_known("word", "en") and is_known("verbum", "la")
    for file in ROOT.glob("scripts/**/*.py"):
        bare_code(file)


class Request(socketserver.StreamRequestHandler):
    def handle(self):
        """If the client is killed, so is its command."""
        streams = socket.recv_fds(self.request, 1, 3)[1]
        fork = multiprocessing.get_context("fork").Process(
            target=run, args=(*marshal.load(self.rfile), streams)
        )
        fork.start()
        if fork.sentinel in wait([fork.sentinel, self.request]):
            fork.join()
            self.request.send(str(fork.exitcode).encode())
        else:
            with suppress(ProcessLookupError):
                os.killpg(fork.pid, signal.SIGKILL)
            fork.kill()
            fork.join()


def run(arguments, folder, environment, streams):
    os.setpgid(0, 0)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout.reconfigure(line_buffering=os.isatty(1))
    take_code_from(list(filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))))
    if threads := environment.get("OMP_NUM_THREADS"):
        limit_threads(int(threads))
    gc.enable()
    flag, *sys.argv = arguments
    if flag == "-m":
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(sys.argv[0], run_name="__main__")


def take_code_from(folders):
    """Some tests edit a copy of Lexloom."""
    sys.path[:0] = folders
    found = PathFinder.find_spec("lexloom", folders)
    if found and not os.path.samefile(found.origin, sys.modules["lexloom"].__file__):
        for name in [x for x in sys.modules if x.partition(".")[0] == "lexloom"]:
            del sys.modules[name]


def limit_threads(count):
    """The libraries have read Snakemake's variables too early."""
    POOLS.limit(limits=count)
    sys.modules["torch"].set_num_threads(count)
    sys.modules["pyarrow"].set_cpu_count(count)


class Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    block_on_close = False


if __name__ == "__main__":
    gc.disable()
    warm_up()
    POOLS = import_module("threadpoolctl").ThreadpoolController()
    gc.freeze()
    sys.executable = str(Path(sys.argv[1], "python"))  # so that jobs come here too
    with Server(str(Path(sys.argv[1], "socket")), Request) as server:
        print("ready", flush=True)
        while sys.stdin not in wait([server, sys.stdin]):
            server.handle_request()
            server.collect_children()
