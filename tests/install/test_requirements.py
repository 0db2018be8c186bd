import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from cardtutor import packages

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
RUN_BY_LESSONS = {"nbval"}  # As a command, so nothing imports it.


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_dependencies_are_exactly_what_the_package_imports():
    sources = [path for folder in packages.FOLDERS for path in folder.rglob("*.py")]
    modules = {name for path in sources for name in imported(path)}
    modules -= {*packages.NAMES, *sys.stdlib_module_names}
    owners = packages_distributions()
    used = {canonicalize_name(owners.get(module, [module])[0]) for module in modules}
    assert used | RUN_BY_LESSONS == {Requirement(line).name for line in PROJECT["dependencies"]}


def test_conda_gets_the_same_requirements_each_with_a_lower_bound():
    conda = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    named = [line for line in conda[1:] if isinstance(line, str) and line != "pip"]
    as_on_pypi = {line.replace("-base", "").replace("_", "-") for line in named}
    assert as_on_pypi == set(PROJECT["dependencies"])
    assert all(re.search(r">=\d", line) for line in named)


def test_binder_is_given_an_exact_python_that_the_course_runs_on():
    python = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"][0]
    assert re.fullmatch(r"python=3\.\d+", python)
    assert python.partition("=")[2] in SpecifierSet(PROJECT["requires-python"])
