"""Keeps the garbage collector from going through every test, and every cache of the rules, again and again."""

import gc


def pytest_configure():
    gc.set_threshold(100_000, 10, 10)


def pytest_collection_finish():
    gc.freeze()
