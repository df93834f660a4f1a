"""pip installs the package, away from the checkout and with no SDL."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

ROOT = Path(__file__).parents[2]
# The tests use no network, so the tools that build it are those of the Python that runs them.
PIP_WHEEL = [
    sys.executable,
    "-m",
    "pip",
    "wheel",
    "--no-build-isolation",
    "--no-deps",
    "--no-index",
]


def run(*words, cwd):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    return subprocess.run(
        words, cwd=cwd, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def succeed(*words, cwd):
    result = run(*words, cwd=cwd)
    assert result.returncode == 0, result.stdout
    return result.stdout


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """Of a repository that has the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("clone")
    left_out = shutil.ignore_patterns("build", "build-*", "node_modules", ".git", "__pycache__")
    shutil.copytree(ROOT, folder, ignore=left_out, dirs_exist_ok=True)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], ["commit", "-m", "test"]):
        succeed(*git, *words, cwd=folder)
    return f"git+{folder.as_uri()}"


def test_a_wheel_from_a_git_url_works_in_a_fresh_environment(url, tmp_path):
    succeed(*PIP_WHEEL, "-Ccmake.define.CMAKE_DISABLE_FIND_PACKAGE_SDL2=ON", url, cwd=tmp_path)
    [wheel] = tmp_path.glob("ballpit-*.whl")
    succeed(sys.executable, "-m", "venv", "fresh", cwd=tmp_path)
    python = tmp_path / "fresh/bin/python"
    succeed(python, "-m", "pip", "install", "--no-deps", "--no-index", wheel, cwd=tmp_path)
    [packages] = tmp_path.glob("fresh/lib/*/site-packages")
    (packages / "numpy.pth").write_text(str(Path(numpy.__file__).parents[1]))

    code = "import ballpit as b; print(b.load('classic').positions.shape, b.__version__)"
    assert succeed(python, "-c", code, cwd=tmp_path) == f"(50, 2) {wheel.name.split('-')[1]}\n"
    assert {"py.typed", "_core.pyi"} <= {each.name for each in (packages / "ballpit").iterdir()}
    [module] = packages.glob("ballpit/*.so")
    assert "SDL" not in succeed("ldd", module, cwd=tmp_path)


def test_pip_says_what_is_missing(url, tmp_path):
    hidden = [f"-Ccmake.define.CMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("hwy", "fmt")]
    result = run(*PIP_WHEEL, *hidden, url, cwd=tmp_path)
    assert result.returncode != 0
    assert "sudo apt-get install libhwy-dev libfmt-dev" in result.stdout
