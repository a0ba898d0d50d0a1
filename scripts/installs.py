"""Installs the last commit in each way that a user can, into clean environments, and compares their games."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from functools import cache
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
WAYS = {
    "wheel": "a wheel, built from the source package",
    "source": "the source package",
    "git": "a git URL",
    "no-compiler": "a folder, with `uv tool` and no C compiler",
    "lowest": "the wheel, with the oldest libraries that are allowed",
}
UV = shutil.which("uv", path=Path(sys.executable).parent) or "uv"


def call(*words: str | Path, folder: Path, **settings: str) -> str:
    usual = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(words, cwd=folder, env=usual | settings, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"Failed: {' '.join(map(str, words))}")
    return done.stdout


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


class Yard:
    """A folder outside the checkout, with a clone in it."""

    def __init__(self, folder: Path, python: str) -> None:
        self._folder, self._python, self._clone = folder, python, folder / "t\u00e9l\u00e9charg\u00e9 1"
        call("git", "clone", "--quiet", CHECKOUT, self._clone, folder=folder)
        self._package = cache(self._build)

    def try_out(self, way: str) -> dict[str, list[str]]:
        environment = self._install_as_tool() if way == "no-compiler" else self._install(way)
        options = ["--expect", "plain" if way == "no-compiler" else "compiled"]
        options += ["--commands"] if way in ("wheel", "lowest") else []
        script = self._clone / "scripts" / "try_install.py"
        return json.loads(call(python_in(environment), script, *options, folder=self._folder))

    def _uv(self, *words: str | Path, **settings: str) -> None:
        call(UV, *words, "--quiet", "--python", self._python, folder=self._folder, **settings)

    def _build(self, kind: str) -> Path:
        source = self._clone if kind == "sdist" else self._package("sdist")
        self._uv("build", f"--{kind}", source, "--out-dir", kind, HOUSERULE_MUST_COMPILE="1")
        return next((self._folder / kind).glob("houserule-*"))

    def _install(self, way: str) -> Path:
        environment = self._folder / f"{way} \u00e9"
        self._uv("venv", environment)
        if way == "git":
            wanted = [f"git+{self._clone.as_uri()}"]
        elif way == "lowest":
            # Beside the wheel its libraries would count as indirect, and stay new.
            wanted = ["--resolution", "lowest-direct", "-r", str(self._clone / "pyproject.toml")]
            wanted.append(str(self._package("wheel")))
        else:
            wanted = [str(self._package("sdist" if way == "source" else "wheel"))]
        python = python_in(environment)
        call(UV, "pip", "install", "--quiet", "--compile-bytecode", "--python", python, *wanted, folder=self._folder)
        return environment

    def _install_as_tool(self) -> Path:
        tools = self._folder / "tools"
        places = {"UV_TOOL_DIR": str(tools), "UV_TOOL_BIN_DIR": str(tools / "bin")}
        # The second keeps setuptools from looking for MSVC, which does not go by the first.
        no_compiler = {"CC": "no-such-compiler", "DISTUTILS_USE_SDK": "1"}
        self._uv("tool", "install", "--compile-bytecode", self._clone, **places, **no_compiler)
        return tools / "houserule"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="*", metavar="WAY", help=f"{', '.join(WAYS)}; all by default")
    parser.add_argument("--python", default=sys.executable, help="the Python to install for")
    asked = parser.parse_args()
    if unknown := set(asked.ways) - set(WAYS):
        parser.error(f"no such way: {', '.join(sorted(unknown))}")
    first = None
    with tempfile.TemporaryDirectory(prefix="houserule ") as folder:
        yard = Yard(Path(folder), asked.python)
        for way in asked.ways or WAYS:
            print(f"From {WAYS[way]}:", flush=True)
            digests = yard.try_out(way)
            first = first or digests
            if differing := [name for name in first if digests[name] != first[name]]:
                sys.exit(f"Failed: it plays other games than the first install in {', '.join(differing)}.")
    print("Every install works, and they play the same games.")


if __name__ == "__main__":
    main()
