"""Sets the slow tests apart, and keeps the garbage collector from going through every test again and again."""

import gc
import re

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "slow(but): left to `make test-slow`, but for cases whose ids match `but`")
    gc.set_threshold(100_000, 10, 10)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for marker in [each for each in item.own_markers if each.name == "slow" and each.kwargs]:
            if re.fullmatch(marker.kwargs["but"], item.callspec.id):
                item.own_markers.remove(marker)


def pytest_collection_finish():
    gc.freeze()
