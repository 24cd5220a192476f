import os
import shutil
from contextlib import chdir

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from lexloom.lexicon import wordnet_source
from runs import BASE_CONFIG, REPO, Project, need

# Runs start a thousand short jobs, two at a time on each core.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
SLOW_FIXTURES = {"finished", "browser", "shop_run"}
LONGEST = ("test_random_changes", "test_run", "test_install", "test_presets", "test_change_runs")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The longest files start first, so that no worker waits at the end."""
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
    items.sort(key=lambda item: (*LONGEST, item.path.stem).index(item.path.stem))


@pytest.fixture(scope="session", autouse=True)
def away_from_the_clone(tmp_path_factory):
    """Its results, settings and decisions are the developer's. Only resources/ is shared."""
    folder = tmp_path_factory.mktemp("working")
    (folder / "resources").symlink_to(REPO / "resources")
    with chdir(folder):
        yield


@pytest.fixture(scope="session")
def shared_tmp(tmp_path_factory, worker_id):
    """A folder that all test processes see."""
    base = tmp_path_factory.getbasetemp()
    return base if worker_id == "master" else base.parent


@pytest.fixture(scope="session")
def finished(shared_tmp):
    """A real run with every method, on gensim's news sample. Tests that change it take a copy."""
    project = Project(shared_tmp / "finished")
    with FileLock(shared_tmp / "finished.lock"):
        if not (project.folder / "printed.txt").exists():
            downloaded = REPO / "resources" / "wordnet-3.0"
            wordnet_source.locate(None, downloaded)
            project.prepare(
                BASE_CONFIG | ({"wordnet": str(downloaded)} if downloaded.exists() else {})
            )
            printed = project.lexloom("run").stdout
            (project.folder / "printed.txt").write_text(printed)
    return project


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "project")


@pytest.fixture(scope="session")
def wordnet_tables(finished):
    return next((finished.results / "cache" / "wordnet").iterdir())


@pytest.fixture(scope="module")
def browser():
    program = need(shutil.which("chromium") or shutil.which("google-chrome"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens a file, and afterwards checks that it raised no error and fetched nothing else."""
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request))

    def visit(path):
        page.goto(path.as_uri())
        return page

    yield visit
    page.close()
    assert not faults
