"""`python ARGUMENTS`, done by the server if that is a module or a stage's script."""

import marshal
import os
import socket
import sys

address, *arguments = sys.argv[1:]
# The server cannot open what a shell passes as <(...).
is_job = "--job" in arguments and not any(x.startswith("/dev/fd/") for x in arguments)
path = os.environ.get("PYTHONPATH", "").split(os.pathsep)
has_hook = any(os.path.exists(f"{folder}/sitecustomize.py") for folder in path)
if has_hook or not (arguments[0] == "-m" or is_job):
    os.execv(sys.executable, [sys.executable, *arguments])
with socket.socket(socket.AF_UNIX) as server:
    server.connect(address)
    socket.send_fds(server, [b"."], [0, 1, 2])
    server.sendall(marshal.dumps((arguments, os.getcwd(), dict(os.environ))))
    status = int(server.recv(8))
if status < 0:
    os.kill(os.getpid(), -status)
sys.exit(status)
