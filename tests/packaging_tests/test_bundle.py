import io
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from packaging_tests.environments import ROOT, outside, run, site_packages, with_libraries

from dicebook.notebooks import bundle

WHERE = "\nimport dicekit\nprint(dicekit.__file__, dicekit.d(6).mean())"


@pytest.fixture
def python(tmp_path):
    return with_libraries(tmp_path / "env")


@pytest.fixture
def packages(python):
    return site_packages(python.parents[1])


def after_setup(python, before="", after=""):
    """The dicekit that is imported after the set-up cell, which itself must print nothing."""
    script = python.parents[2] / "cell.py"
    script.write_text(f"{before}\n{bundle.embedded_setup()}\n{after}{WHERE}", encoding="utf-8")
    path, mean = run(python, script).split()
    assert mean == "7/2"
    return path


def install_book(packages, version):
    zipfile.ZipFile(io.BytesIO(bundle.library_wheel())).extractall(packages)
    [metadata] = packages.glob("dicebook-*/METADATA")
    metadata.write_text(f"Metadata-Version: 2.1\nName: dicebook\nVersion: {version}\n")


def test_the_wheel_installs_with_its_keys_and_licence_and_nothing_else(python, packages, tmp_path):
    (tmp_path / bundle.WHEEL_NAME).write_bytes(bundle.library_wheel())
    run(python, "-m", "pip", "install", "--no-index", "--no-compile", bundle.WHEEL_NAME)
    keys = {path.name for path in (ROOT / "dicekit/keys").glob("*.toml")}
    assert {path.name for path in (packages / "dicekit/keys").iterdir()} == keys
    [licence] = packages.glob("dicebook-*/LICENSE")
    assert licence.read_bytes() == (ROOT / "LICENSE").read_bytes()
    assert not (packages / "dicebook").exists()


def test_the_wheel_ignores_dates_and_stray_files(tmp_path, monkeypatch):
    first = bundle.library_wheel()
    shutil.copytree(ROOT / "dicekit", tmp_path / "dicekit")
    os.utime(tmp_path / "dicekit/die.py", (1e9, 1e9))
    (tmp_path / "dicekit/.ipynb_checkpoints").mkdir()
    (tmp_path / "dicekit/.ipynb_checkpoints/die-checkpoint.py").touch()
    monkeypatch.setattr(bundle.dicekit, "__file__", str(tmp_path / "dicekit/__init__.py"))
    assert bundle.library_wheel() == first


def test_running_the_cell_again_keeps_the_same_dice(python):
    again = f"from dicekit import Die\n{bundle.embedded_setup()}\nimport dicekit\n"
    assert "dicekit-" in after_setup(python, after=again + "assert dicekit.Die is Die")


@pytest.mark.parametrize(
    ("namesake", "before"), [("class Die: pass", "import dicekit"), ("raise OSError", "")]
)
def test_the_namesake_is_neither_used_nor_changed(python, packages, namesake, before):
    install_book(packages, "99")
    (packages / "dicekit/__init__.py").write_text(namesake)  # as installing it afterwards would
    assert not after_setup(python, before).startswith(str(packages))
    assert (packages / "dicekit/__init__.py").read_text() == namesake


@pytest.mark.parametrize(("version", "used"), [("0.1", False), ("99", True)])
def test_the_readers_own_install_stays_and_is_used_unless_older(python, packages, version, used):
    install_book(packages, version)
    assert after_setup(python).startswith(str(packages)) == used
    assert f"Version: {version}" in next(packages.glob("dicebook-*/METADATA")).read_text()


def test_only_what_is_missing_is_asked_of_pip_and_a_failure_says_so(python, packages, tmp_path):
    for path in packages.glob("tqdm*"):
        path.unlink()
    offline = outside() | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    cell = bundle.embedded_setup()
    done = subprocess.run([python], input=cell, env=offline, capture_output=True, text=True)
    assert "RuntimeError: Could not install tqdm.\n" in done.stderr


def test_a_notebook_shows_the_cause_of_a_failure_and_not_the_wheel(tmp_path):
    cell = bundle.embedded_setup().replace("libraries=[", "libraries=['absent', ")
    (tmp_path / "cell.ipy").write_text(cell)
    offline = outside() | {"PIP_NO_INDEX": "1", "IPYTHONDIR": str(tmp_path)}
    command = [sys.executable, "-m", "IPython", tmp_path / "cell.ipy"]
    shown = subprocess.run(command, env=offline, capture_output=True, text=True).stdout
    assert "Could not install absent." in shown and len(shown) < 5000
