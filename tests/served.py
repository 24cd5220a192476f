"""A real `lexloom serve`, and the ways about its page."""

import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect


@contextmanager
def serving(folder, *options):
    """Gives the process, with the address that it printed."""
    command = [sys.executable, "-m", "lexloom", "serve", *options]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.address = process.stdout.readline().strip()
            assert process.address.startswith("http://127.0.0.1:")
            yield process
        finally:
            process.kill()


def go_to(page, *links):
    for link in links:
        page.get_by_role("navigation").get_by_role("link", name=link, exact=True).click()


def asks(page, *pair):
    expect(page.locator(".question b")).to_have_text(list(pair))


def pair_line(page, word, other):
    name = f"What “{other}” is to “{word}”"
    return page.locator("tr:visible", has=page.get_by_role("combobox", name=name, exact=True))


def downloaded(page, button, folder):
    with page.expect_download(timeout=120_000) as download:
        button.click()
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file
