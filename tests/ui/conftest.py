import os
import shutil

import pytest

from collox.store.workspace import Workspace
from tests.dashboard import CHROMIUM, Visitor, chromium, server
from tests.ui.shared_server import run_shared_server


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("Chromium is not on the PATH")
    with chromium(for_tests=True) as browser:
        yield browser


@pytest.fixture(scope="session")
def scored_home(planted_folder, tmp_path_factory):
    """A copy of the planted workspace with the built-in scores in its cache."""
    directory = shutil.copytree(planted_folder / "home", tmp_path_factory.mktemp("server") / "home")
    for dataset in Workspace(directory).datasets():
        dataset.built_in_scores()
    return directory


@pytest.fixture(scope="session")
def shared_server(scored_home):
    with run_shared_server(server, scored_home) as (url, switch_workspace):
        yield url, switch_workspace


@pytest.fixture(scope="session")
def window_pool():
    return []


@pytest.fixture
def visit(browser, shared_server, window_pool, scored_home, stocked, home):
    """Open a new session, with empty storage, on a dashboard that serves the test's workspace."""
    url, switch_workspace = shared_server
    shutil.copytree(scored_home / "cache", home / "cache", dirs_exist_ok=True)
    switch_workspace(home)

    def open_session(path=""):
        window = next((window for window in window_pool if not window.is_in_use), None)
        if not window:
            window_pool.append(window := Visitor(browser, url))
        window.is_in_use = True
        return window.open(path)

    yield open_session
    for window in window_pool:
        if window.is_in_use:
            window.release()
    switch_workspace(home)
