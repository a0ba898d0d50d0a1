import pytest

from tests.api.samples import every_result
from tests.tiny_game import installed


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    with installed():
        return every_result(tmp_path_factory.mktemp("results"))
