"""Install collox from git in a new environment and open the demo. A wheel must have the same files."""

import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.dashboard import Visitor, chromium, server  # noqa: E402

PAGES = ("Word", "Measures", "Evaluate", "Data")


def run_pip(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), "-q"], check=True)


def check_wheel_equals_install(environment: Path) -> None:
    run_pip("wheel", "--no-deps", "-w", environment / "wheels", ROOT)
    (site_packages,) = environment.glob("lib/*/site-packages")
    (installed,) = distributions(name="collox", path=[str(site_packages)])
    with zipfile.ZipFile(next(environment.glob("wheels/*.whl"))) as wheel:
        wheel_files = {name for name in wheel.namelist() if name.startswith("collox/")}
    installed_files = {str(path) for path in installed.files or () if path.parts[0] == "collox"}
    assert wheel_files == installed_files, wheel_files ^ installed_files


def check_demo_opens(environment: Path) -> None:
    with (
        server(environment / "home", command=[environment / "bin" / "collox"]) as (url, _),
        chromium(for_tests=True) as browser,
    ):
        user = Visitor(browser, url).open()
        assert "sotu" in user.page.get_by_role("combobox", name="Data set").input_value()
        assert user.page.locator(".kwic .line").count()
        for page in PAGES:
            user.go(page)
            assert not user.get_errors(), user.text()
        user.go("Annotate")
        user.type("Your name", "Ann")
        assert "You have labelled 0 here" in user.text()


with tempfile.TemporaryDirectory() as temporary:
    environment = Path(temporary) / "environment"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    run_pip("--python", environment, "install", "--no-compile", f"git+{ROOT.as_uri()}")
    check_wheel_equals_install(environment)
    check_demo_opens(environment)
    print("Installed from git, collox opens the demo. Its wheel has the same files.")
