import pytest

from tests.tiny_game import installed


@pytest.fixture(autouse=True, scope="module")
def _tiny_games():
    with installed("tests.lab.faulty_game"):
        yield
