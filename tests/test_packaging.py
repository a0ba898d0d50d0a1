"""What an install holds. `make installs` tries real ones."""

import os
import shutil
import subprocess
import sys
import tomllib
from fnmatch import fnmatchcase
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest
from setuptools import find_namespace_packages

CHECKOUT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
LITTER = (".pyc", ".DS_Store", ".so", ".pyd")


def left_out(source):
    packages = {source.joinpath(*name.split(".")) for name in find_namespace_packages(source)}
    patterns = ["*.py", *PYPROJECT["tool"]["setuptools"]["package-data"]["*"]]

    def is_packaged(file):
        return file.parent in packages and file.name[0] != "." and any(fnmatchcase(file.name, p) for p in patterns)

    files = (file for file in (source / "houserule").rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    return sorted(file.name for file in files if not file.name.endswith(LITTER) and not is_packaged(file))


def test_the_search_finds_files_that_a_wheel_would_lack(tmp_path):
    for name in ("a/kept.css", "a/font.woff2", "v1.2/lost.js", "a/.hidden.toml"):
        (file := tmp_path / "houserule" / name).parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    assert left_out(tmp_path) == [".hidden.toml", "font.woff2", "lost.js"]


def test_every_file_of_the_source_is_packaged():
    assert left_out(CHECKOUT / "src") == []


def test_the_notice_credits_each_fan_design():
    notice = (CHECKOUT / "NOTICE.md").read_text(encoding="utf-8")
    assert all(f"| `{name}` |" in notice for name in ("biomorph", "sametime", "hive", "firefight", "forgotten"))
    assert PYPROJECT["project"]["license-files"] == ["LICENSE", "NOTICE.md"]


# Makes whatever it is asked for, but for the larger module.
FLAKY_COMPILER = """#!/bin/sh
case "$*" in *larger.c*) exit 1;; esac
while [ "$1" != -o ]; do shift; done
: > "$2"
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="MSVC cannot be stood in for")
@pytest.mark.parametrize("must_compile", ["", "1"])
def test_one_module_that_fails_to_compile_leaves_none_compiled_or_fails_the_build(tmp_path, must_compile):
    shutil.copy(CHECKOUT / "setup.py", tmp_path)
    (package := tmp_path / "src" / "game").mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "small.py").write_bytes(b"# cython: cdivision=True\r\n")
    (package / "larger.py").write_bytes(b"# cython: cdivision=True\r\nINCHES = 6\r\n")
    (compiler := tmp_path / "cc").write_text(FLAKY_COMPILER, encoding="ascii")
    compiler.chmod(0o755)
    settings = {"CC": "./cc", "LDSHARED": "./cc", "HOUSERULE_MUST_COMPILE": must_compile}
    command = [sys.executable, "setup.py", "build_ext"]
    build = subprocess.run(command, cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True)
    assert list(tmp_path.rglob("small.o")), build.stderr
    if must_compile:
        assert build.returncode == 1
        assert "./cc" in build.stderr.splitlines()[-1]
    else:
        assert build.returncode == 0
        assert "not compiled" in build.stderr
        assert list(tmp_path.rglob(f"*{EXTENSION_SUFFIXES[0]}")) == []
