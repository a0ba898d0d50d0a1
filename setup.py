"""Compiles the modules that open with a `# cython:` line. With no C compiler they run as plain Python."""

import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Fused multiply-adds round differently from Python's arithmetic, and a game must not depend on the build.
FLAGS = ["/fp:strict"] if sys.platform == "win32" else ["-O2", "-g0", "-fno-math-errno", "-ffp-contract=off"]

sources = [path for path in sorted(Path("src").rglob("*.py")) if path.read_bytes().startswith(b"# cython:")]
extensions = cythonize(
    [
        Extension(".".join(path.with_suffix("").parts[1:]), [path.as_posix()], extra_compile_args=FLAGS)
        for path in sources
    ],
    build_dir="build/cython",
    include_path=["src"],
    language_level=3,
)
for extension in extensions:
    extension.optional = True  # `cythonize` does not carry this flag over.

setup(ext_modules=extensions)
