"""Compiles the modules that open with a `# cython:` line. With no working C compiler they run as plain Python.

HOUSERULE_MUST_COMPILE=1 makes that an error instead, for wheels that others will install.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# Fused multiply-adds round differently from Python's arithmetic, and a game must not depend on the build.
MSVC_FLAGS = ["/fp:strict"]
GCC_FLAGS = ["-O2", "-g0", "-fno-math-errno", "-ffp-contract=off"]

C_FOLDER = "build/cython"
# Cython's own pool of processes would run this script, or the installer's, again wherever processes are spawned.
TRANSLATE = (
    "import sys; from Cython.Build import cythonize; "
    f"cythonize(sys.argv[1], build_dir={C_FOLDER!r}, include_path=['src'], language_level=3, quiet=True)"
)


class AllOrNone(build_ext):
    """The modules call each other's C functions, so a compiled one cannot run beside a plain one."""

    def run(self):
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            if os.environ.get("HOUSERULE_MUST_COMPILE") == "1":
                raise
            self.warn(f"houserule is not compiled, and will play the same games slowly: {error}")
            for extension in self.extensions:
                for folder in (self.build_lib, "src") if self.editable_mode else (self.build_lib,):
                    Path(folder, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
            self.extensions = []

    def build_extensions(self):
        *rest, smallest = sorted(self.extensions, key=lambda each: -os.path.getsize(each.sources[0]))
        # One goes alone: it finds out at once that there is no compiler, and MSVC sets itself up on its first use.
        self.build_extension(smallest)
        with ThreadPoolExecutor(self.parallel or os.cpu_count()) as cores:
            list(cores.map(self.build_extension, rest))

    def build_extension(self, extension):
        (source,) = extension.sources
        subprocess.run([sys.executable, "-c", TRANSLATE, source], check=True)
        in_c = copy(extension)
        in_c.sources = [f"{C_FOLDER}/{source.removesuffix('.py')}.c"]
        in_c.extra_compile_args = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
        super().build_extension(in_c)


sources = [path for path in sorted(Path("src").rglob("*.py")) if path.read_bytes().startswith(b"# cython:")]
setup(
    ext_modules=[Extension(".".join(path.with_suffix("").parts[1:]), [path.as_posix()]) for path in sources],
    cmdclass={"build_ext": AllOrNone},
)
