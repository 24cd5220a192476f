"""Real search engines, which a test starts on the loopback address and ends."""

import json
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from runs import need

PATH = (
    os.environ.get("LEXLOOM_TEST_ENGINES", "/usr/local") + f"/bin{os.pathsep}{os.environ['PATH']}"
)
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    def __init__(self, port, folder):
        self.url, self.folder = f"http://127.0.0.1:{port}", folder

    def call(self, method, path, body=None):
        data = body if isinstance(body, str) else json.dumps(body)
        headers = {"Content-Type": "application/json"}
        sent = None if body is None else data.encode()
        try:
            with _DIRECT.open(
                urllib.request.Request(self.url + path, sent, headers, method=method)
            ) as x:
                return json.load(x)
        except urllib.error.HTTPError as error:
            raise AssertionError(error.read().decode()[:3000]) from None


def free_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return unused.getsockname()[1]


def program(name):
    return Path(need(shutil.which(name, path=PATH), name)).resolve()


@contextmanager
def serving(prepare, health):
    """`prepare` fills a folder, and gives the command and its variables."""
    with tempfile.TemporaryDirectory() as name:
        server = Server(port := free_port(), folder := Path(name))
        command, variables = prepare(folder, port)
        # Neither Solr nor OpenSearch runs as root.
        user = pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else None
        for path in (folder, *folder.rglob("*")) if user else ():
            os.chown(path, user, -1)
        java = Path(shutil.which("java", path=PATH) or "java").resolve().parents[1]
        env = {"PATH": PATH, "HOME": name, "JAVA_HOME": str(java)} | variables
        with (log := folder / "output").open("w") as output:
            streams = {"stdout": output, "stderr": output, "start_new_session": True}
            process = subprocess.Popen(command, cwd=folder, env=env, user=user, **streams)
        try:
            while not _answers(server, health):
                assert process.poll() is None, log.read_text()[-4000:]
                time.sleep(0.3)
            yield server
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _answers(server, health):
    try:
        return server.call("GET", health)
    except (OSError, AssertionError):
        return False


def opensearch(java_options="-Xmx512m -XX:TieredStopAtLevel=1"):
    def prepare(folder, port):
        home = folder / "home"
        shutil.copytree(installed, home, ignore=shutil.ignore_patterns("lib", "modules", "agent"))
        for name in ("lib", "modules", "agent"):
            (home / name).symlink_to(installed / name)
        for name in ("plugins", "logs"):
            (home / name).mkdir(exist_ok=True)
        (home / "config" / "jvm.options").write_text(
            (home / "config" / "jvm.options").read_text().replace("-Xms1g", "")
        )
        settings = {
            "network.host": "127.0.0.1",
            "http.port": port,
            "transport.port": free_port(),
            "discovery.type": "single-node",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        command = [home / "bin" / "opensearch", *(f"-E{x}={y}" for x, y in settings.items())]
        return command, {"OPENSEARCH_JAVA_OPTS": java_options}

    installed = program("opensearch").parents[1]
    return serving(prepare, "/_cluster/health?wait_for_status=yellow")


def solr():
    """With one core, `texts`, of the stock configuration."""

    def prepare(folder, port):
        stock = start.parents[1] / "server" / "solr"
        shutil.copytree(stock / "configsets" / "_default", folder / "texts")
        shutil.copy(stock / "solr.xml", folder)
        (folder / "texts" / "core.properties").touch()
        variables = dict.fromkeys(("SOLR_HOME", "SOLR_LOGS_DIR", "SOLR_PID_DIR"), str(folder))
        variables |= {"SOLR_JETTY_HOST": "127.0.0.1", "STOP_PORT": str(free_port())}
        return [start, "start", "-f", "-p", str(port)], variables

    start = program("solr")
    return serving(prepare, "/solr/texts/admin/ping")


def meilisearch():
    start = program("meilisearch")
    return serving(
        lambda _, x: ([start, "--no-analytics", f"--http-addr=127.0.0.1:{x}"], {}), "/health"
    )
