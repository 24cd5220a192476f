"""What the pages name exists: other pages and their headings, commands and options, settings."""

import re
import shlex
from itertools import takewhile

import pytest

from lexloom.cli.main import make_parser
from lexloom.settings.config_files import read_assignment
from lexloom.settings.schema import resolve
from runs import REPO

PAGES = sorted(x for place in ("*", "docs/*", "resources/*/*") for x in REPO.glob(f"{place}.md"))
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda x: x.relative_to(REPO).as_posix())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", x.lower()).replace(" ", "-") for x in headings}


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@each_page
def test_commands_have_the_options_that_are_shown(page):
    lines = re.findall(r"^    (?:\$ )?(lexloom .*)", page.read_text().replace("\\\n", ""), re.M)
    for command in (x for line in lines for x in line.split(" && ")):
        if command.startswith("lexloom ") and "[--" not in command:  # not a synopsis
            words = shlex.split(re.split(r" [|>] ", command)[0], comments=True)
            options, unknown = make_parser().parse_known_args(words[1:])
            assert words[1] == "run" or not unknown, command  # those go to Snakemake
            resolve(*map(read_assignment, getattr(options, "set", [])))


@each_page
def test_settings_exist(page):
    defaults = resolve().model_dump()
    text = re.sub(r"(?s)\n## From Python\n.*?(?=\n## |$)", "", page.read_text())
    for name in re.findall(r"`([a-z]+(?:\.\w+)+)[`:=]", text):
        first, *rest = name.split(".")
        is_file = rest[-1] in ("tsv", "parquet", "html", "smk", "safetensors")
        if isinstance(section := defaults.get(first), dict) and not is_file:
            for part in takewhile(lambda x: x != "variants", rest):
                assert part in section, name
                section = section[part]
