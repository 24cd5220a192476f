import os
import shutil
from contextlib import chdir

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from lexloom.cache.plan import Plan
from lexloom.lexicon import wordnet_source
from lexloom.settings.schema import resolve
from runs import BASE_CONFIG, REPO, WORDNET, Project, need, run_job, wordnet_at_hand

# Runs start a thousand short jobs, two at a time on each core.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
SLOW_FIXTURES = {"wordnet_tables", "finished", "browser"}
LONGEST = ("test_install", "test_walk_throughs", "test_change_runs", "test_random_changes")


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
def finished(shared_tmp, wordnet_tables):
    """A real run with every method, on gensim's news sample. Tests that change it take a copy."""
    project = Project(shared_tmp / "finished")
    with FileLock(shared_tmp / "finished.lock"):
        if not (project.folder / "printed.txt").exists():
            project.prepare(BASE_CONFIG | wordnet_at_hand())
            printed = project.add_wordnet(wordnet_tables).lexloom("run").stdout
            (project.folder / "printed.txt").write_text(printed)
    return project


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "project")


@pytest.fixture(scope="session")
def wordnet_tables(pytestconfig):
    """They stay in pytest's cache, under their key, so only a change in their code redoes them."""
    folder = pytestconfig.cache.mkdir("wordnet")
    with FileLock(folder / "lock"):
        wordnet_source.locate(None, WORDNET)
        planned = Plan(resolve({"output": str(folder)} | wordnet_at_hand()))
        (job,) = planned.jobs_of(planned.shared.wordnet)
        if not job.is_finished():
            run_job(job)
    return job.output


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


@pytest.fixture
def tab(browser):
    """Opens an address in a new tab. No tab may raise an error, or ask any other server."""
    context, faults = browser.new_context(), []

    def tab(address, size=None):
        page, server = context.new_page(), address.partition("#")[0]
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda x: x.url.startswith((server, "blob:")) or faults.append(x))
        if size:
            page.set_viewport_size(size)
        page.goto(address)
        page.locator(".view:visible").wait_for()
        return page

    yield tab
    context.close()
    assert not faults
