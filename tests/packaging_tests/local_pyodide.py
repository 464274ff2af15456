"""A small Pyodide distribution, from the npm package and from wheels on pip's index.

It has the versions in Pyodide's own lock file, except where the index has no WebAssembly build.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import zipfile

from packaging.utils import canonicalize_name

from dicebook.notebooks import lite
from dicebook.notebooks.bundle import LIBRARIES

KERNEL = ["micropip", "ipython", "jedi"]
VERSIONS = {"numpy": "2.6.0", "contourpy": "1.4.0"}  # the index has no earlier WebAssembly build
ABSENT = {"fonttools", "kiwisolver", "pillow"}  # only for rendering: see MATPLOTLIB

# The index has no WebAssembly build of Matplotlib either. This goes in front of its Python half,
# which can then put a figure together, so that the plotted numbers are checked, but not render it.
MATPLOTLIB = """
import sys
from unittest.mock import MagicMock, patch

import numpy

for name in [
    "PIL", "PIL.Image", "PIL.PngImagePlugin", "kiwisolver", "matplotlib._c_internal_utils",
    "matplotlib._image", "matplotlib._path", "matplotlib.backends._backend_agg",
    "matplotlib.ft2font",
]:
    sys.modules[name] = MagicMock(__version__="99")


def _transform(points, matrix):
    return numpy.asarray(points, dtype=float) @ matrix[:2, :2].T + matrix[:2, 2]


def _extents(path, transform, box, least, ignore):
    points = path.vertices[numpy.isfinite(path.vertices).all(axis=1)]
    points = numpy.vstack([points, *([box] if not ignore and numpy.isfinite(box).all() else [])])
    corners = [points.min(axis=0, initial=numpy.inf), points.max(axis=0, initial=-numpy.inf)]
    return numpy.array(corners), least, True


sys.modules["matplotlib._path"].affine_transform = _transform
sys.modules["matplotlib._path"].update_path_extents = _extents
"""
NO_PIXELS = """
with patch("threading.Timer"):  # for a message about fonts; Pyodide has no threads
    import matplotlib.figure

matplotlib.figure.Figure.savefig = lambda *args, **options: None
matplotlib.axes._base._AxesBase._update_patch_limits = lambda *args: None
matplotlib.collections.Collection.get_datalim = lambda *args: matplotlib.transforms.Bbox.unit()
matplotlib.collections.LineCollection.get_segments = lambda c: [p.vertices for p in c.get_paths()]
"""


def site_with_pyodide(built, npm_package, folder):
    """A copy of the built site that serves Pyodide itself, in place of the CDN."""
    shutil.copytree(built, folder)
    assemble(npm_package, folder / "lite/static/pyodide")
    config = json.loads((folder / "lite/jupyter-lite.json").read_text())
    kernel = config["jupyter-config-data"]["litePluginSettings"][lite.KERNEL]
    kernel["pyodideUrl"] = "./static/pyodide/pyodide.mjs"
    (folder / "lite/jupyter-lite.json").write_text(json.dumps(config))


def assemble(npm_package, folder):
    """Make the distribution in a new folder."""
    shutil.copytree(npm_package, folder)
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    packages = _needed(lock["packages"], [*KERNEL, *LIBRARIES])
    wanted = [f"{name}=={VERSIONS.get(name, entry['version'])}" for name, entry in packages.items()]
    platforms = f"pyemscripten_{lock['info']['abi_version']}_wasm32", "manylinux_2_28_x86_64"
    subprocess.run(
        [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
        + [f"--python-version={lock['info']['python']}", f"--dest={folder}", *wanted]
        + [f"--platform={platform}" for platform in platforms],
        check=True,
    )
    _keep_python_half(*folder.glob("matplotlib-*.whl"))
    for wheel in folder.glob("*.whl"):
        name, version = wheel.name.split("-")[:2]
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[canonicalize_name(name)].update(
            file_name=wheel.name, version=version, sha256=digest
        )
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": packages}))


def _needed(listed, names):
    """The lock file's entries for these packages and for all that they depend on."""
    found = {}
    for name in map(canonicalize_name, names):
        depends = [other for other in listed[name]["depends"] if other not in ABSENT]
        found |= {name: listed[name] | {"depends": depends}} | _needed(listed, depends)
    return found


def _keep_python_half(wheel):
    with zipfile.ZipFile(wheel) as native:
        files = {name: native.read(name) for name in native.namelist() if ".so" not in name}
    start = "matplotlib/__init__.py"
    files[start] = MATPLOTLIB.encode() + files[start] + NO_PIXELS.encode()
    with zipfile.ZipFile(wheel, "w") as half:
        for name, data in files.items():
            if not name.endswith((".ttf", ".afm")) and "/tests/" not in name:
                half.writestr(name, data)
