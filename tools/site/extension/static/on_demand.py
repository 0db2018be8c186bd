"""Fetch a package of Pyodide's distribution when it is first imported. runtime.js runs this.

The kernel does so only for imports that stand in the cell itself, and with a loader that must be
awaited. A chart imports matplotlib from inside cardlib, where nothing can be awaited.
"""

import importlib
import importlib.metadata
import re
import site
import sys
from importlib.machinery import ModuleSpec, PathFinder

import js
import pyodide_js

# Others are left to the kernel: a library that merely probes for one must not download it.
WANTED = {"jinja2": "jinja2", "matplotlib": "matplotlib", "numpy": "numpy", "PIL": "pillow"}
PACKAGES = pyodide_js.lockfile.packages


def install(name: str) -> None:
    name = re.sub(r"[-_.]+", "-", name).lower()
    if any(importlib.metadata.distributions(name=name)):
        return
    package = getattr(PACKAGES, name)
    request = js.XMLHttpRequest.new()
    request.open("GET", js.URL.new(package.file_name, pyodide_js.lockfileBaseUrl).href, False)
    request.responseType = "arraybuffer"
    request.send()
    if request.status != 200:
        raise OSError(f"{package.file_name}: HTTP {request.status}")
    for needed in package.depends:  # First, so that a failure leaves no package without them.
        install(needed)
    pyodide_js.unpackArchive(request.response, "zip", extractDir=site.getsitepackages()[0])
    setattr(pyodide_js.loadedPackages, package.name, "default channel")
    importlib.invalidate_caches()


class OnDemand:
    """The last of the finders, so it is asked only for what is not installed."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in WANTED:
            return None
        try:
            install(WANTED[name])
        except Exception as error:  # The browser's own errors are no OSErrors.
            said = f"{name} could not be fetched into this browser. Check the network."
            raise ModuleNotFoundError(said, name=name) from error
        return PathFinder.find_spec(name)


sys.meta_path.append(OnDemand())
