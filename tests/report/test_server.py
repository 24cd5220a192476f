"""What `lexloom serve` answers, and what it refuses."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from lexloom.cli.main import main, make_parser
from lexloom.pairs import decisions_file
from reviewed import HEADER, small_project
from served import serving

pytestmark = pytest.mark.slow
REJECTING = {"word": "car", "other": "auto", "old": None, "new": "rejected"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(folder := small_project(tmp_path_factory.mktemp("served")).folder) as process:
        process.file = folder / "decisions.tsv"
        yield process


@pytest.fixture(autouse=True)
def undecided(server):
    server.file.unlink(missing_ok=True)


def ask(server, path="", given=None, **headers):
    address = urlsplit(server.address)
    connection = HTTPConnection(address.netloc)
    path = path if path.startswith("/") else address.path + path
    headers = {"Content-Type": "application/json"} | {
        name.replace("_", "-"): value for name, value in headers.items()
    }
    body = given if given is None or isinstance(given, str) else json.dumps(given)
    connection.request("GET" if given is None else "POST", path, body, headers)
    answer = connection.getresponse()
    return answer.status, answer.read().decode(), answer.headers


def test_it_listens_on_the_loopback_alone(server):
    listening = [x for x in psutil.Process(server.pid).net_connections() if x.status == "LISTEN"]
    assert [x.laddr for x in listening] == [("127.0.0.1", urlsplit(server.address).port)]


def test_the_page_runs_only_its_own_scripts_and_fits_no_frame(server):
    status, text, headers = ask(server, Host="localhost:9000")  # as through a tunnel
    assert status == 200 and "<title>Lexloom workbench" in text
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'nonce-" in policy
    assert "frame-ancestors 'none'" in policy


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
    ],
)
def test_other_hosts_names_and_other_sites_are_refused(server, headers):
    for status, text, _ in (
        ask(server, **headers),
        ask(server, "review/decide", REJECTING, **headers),
    ):
        assert status in (400, 403) and len(text) < 100
    assert not server.file.exists()


def test_nothing_is_served_without_the_key_and_no_file_with_it(server):
    server.file.write_text(HEADER)
    key = urlsplit(server.address).path.strip("/")
    for path in ("/", f"/{key[:-1]}/", "/%C3%A9/", "/decisions.tsv", "/results/report.html"):
        status, text, _ = ask(server, path)
        assert status == 403 and key not in text
    for path in ("decisions.tsv", "../config.yaml", "%2e%2e/config.yaml", "static/page.css"):
        assert ask(server, path)[0] in (404, 405)
    assert ask(server, "/review/decide", REJECTING)[0] == 403
    assert server.file.read_text() == HEADER


@pytest.mark.parametrize(
    ("path", "given", "status", "message"),
    [
        ("review/decide", REJECTING | {"new": "sinonym"}, 400, "Did you mean 'synonym'?"),
        ("review/decide", REJECTING | {"word": " "}, 400, "expected a word"),
        ("review/decide", REJECTING | {"word": 3}, 400, "valid string"),
        ("review/decide", "{", 400, ""),
        ("review/decide", [], 400, ""),
        ("review/decide", REJECTING | {"word": "a" * 2_000_000}, 413, ""),
        ("review/facts", {}, 404, ""),
        ("review/exported", {"branch": "polar"}, 400, "no pairs of 'polar'"),
        ("export", {"branch": "thesaurus", "form": "--help"}, 404, ""),
    ],
)
def test_a_faulty_request_changes_nothing(server, path, given, status, message):
    answer = ask(server, path, given)
    assert answer[0] == status and message in answer[1]
    assert not server.file.exists()


def test_a_word_stays_one_cell_of_text(server):
    ask(server, "review/decide", REJECTING | {"word": "=1+1\tx\n#y", "other": "#CAR"})
    assert server.file.read_text() == HEADER + "'#CAR\t'=1+1 x #y\trejected\n"


def test_answers_at_the_same_time_all_survive_a_kill(tmp_path):
    project, words = small_project(tmp_path), [f"word{n}" for n in range(40)]
    with serving(project.folder) as server, ThreadPoolExecutor(6) as pool:
        given = (REJECTING | {"other": word} for word in words)
        answers = list(pool.map(lambda x: ask(server, "review/decide", x)[1], given))
    assert set(map(json.loads, answers)) == {True}
    assert decisions_file.read(tmp_path / "decisions.tsv").verdicts == {
        ("car", word): "rejected" for word in words
    }


def test_a_taken_port_and_a_folder_without_a_run_are_named(tmp_path):
    with pytest.raises(SystemExit, match="There is no finished run in"):
        main(["serve", "--results", str(tmp_path)])
    results = small_project(tmp_path).results
    with socket.create_server(("127.0.0.1", 0)) as ours:
        port = ours.getsockname()[1]
        with pytest.raises(SystemExit, match=f"Port {port}: Address already in use"):
            main(["serve", f"--results={results}", f"--port={port}"])


def test_the_page_offers_every_format_of_the_commands():
    from lexloom.search.report import section as search
    from lexloom.senses.report import section as senses
    from lexloom.thesaurus.report import section as thesaurus

    commands = make_parser()._subparsers._group_actions[0].choices
    offered = {"export": search._FORMATS | thesaurus._FORMATS, "export-senses": senses._FORMATS}
    for command, formats in offered.items():
        (choice,) = (x for x in commands[command]._actions if x.dest == "format")
        assert set(choice.choices) == set(formats)
