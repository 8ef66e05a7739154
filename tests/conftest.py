import gc
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from filelock import FileLock
from hypothesis import HealthCheck, settings
from numba.core.compiler_lock import global_compiler_lock
from numba.core.dispatcher import Dispatcher

import collox
from collox.cli import cli
from collox.store.workspace import Workspace
from tests.corpora import copy_workspace, planted, treebank

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# As the command does: a worker holds millions of long-lived objects, such as lemma dictionaries.
gc.set_threshold(200_000)

SLOW_FIXTURES = {"demo_home", "reference_data", "browser"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames) and not item.get_closest_marker("tour"):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def shared_directory(tmp_path_factory, worker_id):
    """A temporary directory that all workers of this run share."""
    base = tmp_path_factory.getbasetemp()
    return base if worker_id == "master" else base.parent


@pytest.fixture(scope="session", autouse=True)
def compile_each_kernel_once(shared_directory):
    """Let a worker wait for a kernel that another is compiling, and load it from numba's cache."""
    compile_kernel = Dispatcher.compile

    def compile_with_lock(dispatcher, signature):
        if not dispatcher.py_func.__module__.startswith("collox."):
            return compile_kernel(dispatcher, signature)
        name = f"{dispatcher.py_func.__module__}.{dispatcher.py_func.__name__}.lock"
        with global_compiler_lock, FileLock(shared_directory / name, is_singleton=True):
            return compile_kernel(dispatcher, signature)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Dispatcher, "compile", compile_with_lock)
        yield


@pytest.fixture(scope="session")
def reference_data():
    """Other people's corpora and scores, which are not part of the project."""
    folder = os.environ.get("COLLOX_REFERENCE_DATA")
    if not folder:
        pytest.skip("COLLOX_REFERENCE_DATA does not name a folder of reference data")
    return Path(folder)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty workspace, so that no test touches the user's."""
    monkeypatch.setenv("COLLOX_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def planted_folder(tmp_path_factory):
    """A workspace with the corpus `planted` and the lexicon `bound`, and their sources."""
    folder = tmp_path_factory.mktemp("planted")
    documents, bound = planted()
    (folder / "planted.conllu").write_text(treebank(documents))
    (folder / "bound.txt").write_text("".join(f"{one} {two}\n" for one, two in bound))
    collox.build(
        folder / "planted.conllu",
        "planted",
        pairs="surface,dependency,distance",
        home=folder / "home",
    )
    collox.add_gold(folder / "bound.txt", "bound", home=folder / "home")
    return folder


@pytest.fixture
def stocked(planted_folder, home):
    """The test's own copy of that workspace."""
    shutil.copytree(planted_folder / "home", home)
    return Workspace(home)


@pytest.fixture
def run():
    """Run a command, expecting success unless `fails`."""

    def invoke(*arguments, fails=False):
        result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result

    return invoke


@pytest.fixture(scope="session")
def demo_template(shared_directory):
    """The demo's workspace with its built-in scores. All workers share it, and none may change it."""
    directory = shared_directory / "demo-template"
    with FileLock(directory.with_suffix(".lock")):
        if not directory.exists():
            partial_directory = directory.with_suffix(".partial")
            collox.demo(home=partial_directory)
            for dataset in Workspace(partial_directory).datasets():
                if dataset.kind.name != "distance":
                    dataset.built_in_scores()
            partial_directory.rename(directory)
    return directory


@pytest.fixture(scope="session")
def demo_home(demo_template, tmp_path_factory):
    """This worker's copy of the demo's workspace."""
    return copy_workspace(demo_template, tmp_path_factory.mktemp("demo") / "home")
