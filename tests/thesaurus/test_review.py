"""The review in a real terminal, and look-ups by relation."""

import _thread
import json
import math
import os
import pty
import select
import signal
import subprocess
import sys
import termios
import threading
import time
from dataclasses import astuple
from functools import partial

import pytest

from lexloom import LexloomError, Thesaurus
from lexloom.cli.main import main
from lexloom.terminal.keys import pressed
from reviewed import HEADER, HOSTILE, NOTICE, small_project


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(small_project(tmp_path).folder)
    return tmp_path / "decisions.tsv"


@pytest.fixture
def lexloom(capsys):
    def call(*arguments):
        main(arguments)
        return capsys.readouterr()

    return call


class Terminal:
    def __init__(self, *arguments):
        self.ours, self.theirs = pty.openpty()
        command = [sys.executable, "-m", "lexloom", "review", *arguments]
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs)
        # A suite that runs in the background would hand on its deafness to Ctrl-C.
        listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        self.process = subprocess.Popen(command, preexec_fn=listen, **streams)

    def press(self, keys, until="q quit\r\n"):
        os.write(self.ours, keys.encode())
        shown = b""
        while until.encode() not in shown:
            assert select.select([self.ours], [], [], 60)[0], shown
            shown += os.read(self.ours, 4096)
        return shown.decode()

    def echoes(self):
        return bool(termios.tcgetattr(self.theirs)[3] & termios.ECHO)


@pytest.fixture
def review():
    opened = []
    yield lambda *arguments: opened.append(Terminal(*arguments)) or opened[-1]
    for terminal in opened:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.ours), os.close(terminal.theirs)


def test_each_key_is_saved_at_once_and_no_pair_is_asked_twice(review, file):
    terminal = review()
    shown = terminal.press("")
    assert "1 of 4: do 'car' and 'vehicle' mean the same?" in shown and NOTICE in shown
    assert "I saw a [car] today." in shown and "I saw a [vehicle] today." in shown
    assert "'couch' and 'sofa'" in terminal.press("n")
    assert file.read_text() == HEADER + "car\tvehicle\trejected\n"
    assert "'car' and 'vehicle'" in terminal.press("u")
    assert file.read_text() == HEADER
    terminal.press("4")
    assert "'auto' and 'car'" in terminal.press("s")
    shown = terminal.press("Y")
    assert HOSTILE in shown and "\x1b" not in shown
    terminal.process.kill()
    decided = "auto\tcar\tabbreviation\ncar\tvehicle\tbroader\n"
    assert file.read_text() == HEADER + decided

    terminal = review()
    assert "1 of 2: do 'couch' and 'sofa'" in terminal.press("")
    terminal.press("y")
    assert "the last pair" in terminal.press("y")
    assert not terminal.echoes()
    terminal.press("yq", f"New decisions in {file.name}: 2.")
    assert terminal.process.wait(60) == 0 and terminal.echoes()
    assert Thesaurus().by_relation(HOSTILE)["synonym"][0].word == "sofa"
    assert "No doubtful pair is open" in review().press("", "\n")


def test_stray_keys_and_other_sessions_spoil_nothing(review, file):
    terminal = review("Car", "--decisions", "mine.tsv")
    assert "1 of 2: do 'car' and 'vehicle'" in terminal.press("")
    os.write(terminal.ours, b"\x1b[3~")  # Delete
    assert not select.select([terminal.ours], [], [], 0.5)[0]
    theirs = HEADER + "auto\tcar\trejected\ncar\tvehicle\tsibling\n"
    (mine := file.with_name("mine.tsv")).write_text(theirs)
    shown = terminal.press("y")
    assert "sibling (decided elsewhere" in shown and "the last pair" in shown
    terminal.press("u")
    terminal.process.send_signal(signal.SIGINT)
    assert terminal.process.wait(60) == 130 and terminal.echoes()
    assert mine.read_text() == theirs and not file.exists()


def test_ctrl_c_is_heard_though_it_interrupts_no_wait(monkeypatch):
    ours, theirs = pty.openpty()
    monkeypatch.setattr(sys, "stdin", open(theirs))  # noqa: SIM115
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    started, late_key = time.monotonic(), threading.Timer(20, os.write, (ours, b"q"))
    with pytest.raises(KeyboardInterrupt), pressed("q") as keys:
        late_key.start()
        threading.Timer(0.3, _thread.interrupt_main).start()
        next(keys)
    late_key.cancel()
    signal.signal(signal.SIGINT, before)
    assert time.monotonic() - started < 10


def test_what_a_review_needs_is_named(lexloom):
    with pytest.raises(SystemExit, match=r"needs a terminal. Doubtful pairs: 4"):
        lexloom("review")
    with pytest.raises(SystemExit, match=r"'iso' does not say .* Choose from: best"):
        lexloom("review", "--method", "iso")
    with pytest.raises(SystemExit, match=r"'lost.tsv' does not exist"):
        lexloom("review", "--merge", "lost.tsv")


DECIDED = (
    "car\tmotor car\trejected\nvehicle\tcar\tsynonym\nwagon\tcar\tbroader\ncar\troad\trejected"
)


def test_an_open_thesaurus_follows_the_decisions(file):
    def groups():
        found = thesaurus.by_relation("car", 2)
        return {name: [x.word for x in group] for name, group in found.items()}

    thesaurus = Thesaurus()
    assert groups() == {"synonym": ["motor car"], "sibling": ["truck"]}
    file.write_text(DECIDED)
    assert groups() == {
        "synonym": ["vehicle"],
        "narrower": ["wagon"],
        "sibling": ["truck"],
        "related": ["motor car"],
    }
    assert math.isnan(thesaurus.by_relation("car")["narrower"][0].score)
    first, second = thesaurus.neighbours("car", 2)
    assert (first.relation, first.confidence, first.reviewed) == ("related", 0, True)
    assert (second.confidence, second.reviewed) == (pytest.approx(0.05), False)
    assert astuple(first) == ("motor car", 0.5, 20, False, None)
    with pytest.raises(LexloomError, match="does not exist"):
        Thesaurus(decisions="lost.tsv").neighbours("car")


@pytest.mark.parametrize("given", [None, "decisions.tsv"])
def test_a_thesaurus_keeps_its_files_when_the_working_folder_changes(file, given, monkeypatch):
    file.write_text(DECIDED)
    thesaurus = Thesaurus(decisions=given)
    monkeypatch.chdir("results")
    assert thesaurus.by_relation("car")["narrower"][0].word == "wagon"


def test_the_command_groups_by_relation(lexloom, file):
    file.write_text(DECIDED)
    printed = lexloom("neighbours", "car", "--top", "2").out
    assert printed.splitlines()[2:7] == [
        "            neighbour  same  score  frequency",
        "  synonym   vehicle    100%  0.167        400  reviewed",
        "  narrower  wagon        0%                 0  reviewed",
        "  sibling   truck        5%  0.333        300",
        "  related   motor car    0%  0.500         20  reviewed",
    ]
    assert NOTICE in printed and "\x1b" not in printed
    answer = json.loads(lexloom("neighbours", "car", "--top", "2", "--json").out)
    listed = [(x["word"], x["relation"]) for x in answer["neighbours"]]
    assert listed == [("motor car", "related"), ("truck", "sibling")]
    assert answer["relations"]["narrower"] == ["wagon"]


def test_a_method_without_relations_looks_as_released(lexloom, file):
    file.write_text(DECIDED)
    asked = ("neighbours", "car", "--method", "iso", "--top", "1")
    table = ["  neighbour  score  frequency", "  motor car  0.500         20", ""]
    assert lexloom(*asked).out.splitlines()[2:5] == table
    assert json.loads(lexloom(*asked, "--json").out)["neighbours"] == [
        {"word": "motor car", "score": 0.5, "frequency": 20, "gold": False, "variant": None}
    ]
    assert Thesaurus(method="iso").neighbours("car")[0].relation is None


def test_several_words_are_a_term_or_else_shown_each(lexloom, capsys):
    assert lexloom("neighbours", "motor", "car").out.startswith("motor car (noun")
    printed = lexloom("neighbours", "sofa", "road")
    assert printed.out.startswith("sofa (noun") and "\nroad (noun" in printed.out
    assert "'sofa road' is not a term" in printed.err
    with pytest.raises(SystemExit, match=r"'truk' is not in the thesaurus. Close spellings: truck"):
        lexloom("neighbours", "truk", "sofa")
    assert capsys.readouterr().out.startswith("sofa (noun")
    with pytest.raises(SystemExit, match="--json takes one word or term"):
        lexloom("neighbours", "sofa", "road", "--json")
