"""The command `serve`."""

import argparse
import gc
import secrets
from pathlib import Path

from lexloom.files.errors import LexloomError
from lexloom.terminal.options import AddCommand, Options, add_results, results_folder

_THREADS = 8  # some wait for the model, while others answer the tabs


def add_commands(add: AddCommand) -> None:
    parser = add("serve", _serve)
    parser.add_argument("--port", type=_port, default=0, metavar="N", help="default: any free one")
    add_results(parser, method=False)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from 0 to 65535")
    return int(text)


def _serve(options: Options) -> None:
    """Review pairs and rules, edit entries and export them, in a browser."""
    from waitress import create_server

    from lexloom.report.page import published
    from lexloom.report.server import HOST, application

    if not published(results := Path(results_folder(options)).expanduser()):
        raise LexloomError(
            f"There is no finished run in '{results}'. Make one with 'lexloom run', or name its "
            "folder with --results."
        )
    app = application(results, key := secrets.token_hex(16))
    gc.freeze()  # or the collector would walk all rules again during an action
    try:
        server = create_server(app, host=HOST, port=options.port, threads=_THREADS)
    except OSError as error:
        raise LexloomError(f"Port {options.port}: {error.strerror}. Give another --port.") from None
    print(f"http://{HOST}:{server.effective_port}/{key}/")
    print("Open that address in a browser. Each change is saved at once. Ctrl-C ends.", flush=True)
    server.run()
