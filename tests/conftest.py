import pytest
from filelock import FileLock

from lexloom.lexicon import wordnet_source
from runs import BASE_CONFIG, REPO, Project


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
