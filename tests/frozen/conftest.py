import lzma
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def _unpacked(tmp_path_factory):
    folder = shutil.copytree(Path(__file__).with_name("version-1"), tmp_path_factory.mktemp("frozen") / "version-1")
    for packed in list(folder.rglob("*.xz")):
        packed.with_suffix("").write_bytes(lzma.decompress(packed.read_bytes()))
    return folder


@pytest.fixture(autouse=True)
def _among_copies(_unpacked, monkeypatch):
    """Opening a database may write to it, and the frozen files must never change."""
    monkeypatch.chdir(_unpacked)
